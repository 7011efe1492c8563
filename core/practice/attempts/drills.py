"""Short exercises on one skill, from assets/practice/drills.toml."""

from collections.abc import Iterable
from datetime import date
from typing import Any

from pydantic import BaseModel

import assets
from core.domain.attempt import Attempt, DrillLevel, Summary
from core.domain.case import Memory, Style
from core.domain.interviewing import REFLECTIVE
from core.domain.roleplay import Difficulty, Exchange, Feedback, Roleplay, Said
from core.domain.rubric import TOP_SCORE, Item, Rated, Rating, Rubric, capped
from core.practice.cases.case_files import shipped_cases
from core.practice.client.rapport import FITS

_SCENE = Feedback(skill="The scene", effect="This turn was played for you.")


class Goal(BaseModel):
    """What so many of the trainee's turns must show: a question, a manner or a reaction.

    With `never`, none may. With `gains`, trust must end so much higher than the scene left it.
    """

    title: str
    hint: str = ""
    from_level: int = 1
    signs: frozenset[str] = frozenset()
    times: int = 1
    never: bool = False
    gains: float = 0

    def is_shown_by(self, exchange: Exchange) -> bool:
        said = exchange.said
        manners = {m for m in said.manners if m not in REFLECTIVE or said.fit >= FITS}
        if self.never:
            return bool(self.signs & manners - {*said.guessed})
        return bool(self.signs & {said.question, *said.covers, *manners, exchange.reaction})


class Level(BaseModel):
    case: str
    turns: int
    difficulty: Difficulty = "standard"
    style: Style | None = None
    therapist: str = ""
    client: str = ""
    reaction: str = "answer"
    state: dict[str, Any] = {}


class Drill(BaseModel):
    title: str
    about: str
    goals: list[Goal]
    levels: list[Level]

    def goals_at(self, level: int) -> list[Goal]:
        return [goal for goal in self.goals if goal.from_level <= level]


DRILLS = {
    skill: Drill(**fields) for skill, fields in assets.toml("practice", "drills.toml").items()
}


def titles_of(skills: Iterable[str]) -> str:
    return ", ".join(DRILLS[skill].title for skill in skills if skill in DRILLS)


def attempt_at(skill: str, number: int, seed: int) -> Attempt:
    drill = DRILLS[skill]
    level = drill.levels[number - 1]
    roleplay = Roleplay.first(shipped_cases()[level.case], seed, level.style, level.difficulty)
    roleplay.start = roleplay.start.model_copy(update=level.state, deep=True)
    if level.client:
        roleplay.exchanges.append(_scene(level, roleplay))
    which = DrillLevel(skill=skill, level=number, title=drill.title, scene=len(roleplay.exchanges))
    return Attempt(case_id=level.case, roleplay=roleplay, day=date.today(), drill=which)


def _scene(level: Level, roleplay: Roleplay) -> Exchange:
    case, state = roleplay.case, roleplay.start.model_copy(deep=True)
    event = case.events[-1]
    words = level.client.format(
        mood=case.answers["mood"][0],
        cue=case.risk and case.risk.cue,
        what=event.what,
        thought=event.thought,
    )
    if state.knows_thought:
        state.event, state.revealed = event.id, [Memory(event, k).id for k in ("what", "thought")]
    return Exchange(
        therapist=level.therapist,
        said=Said(),
        reaction=level.reaction,
        planned=words,
        client=words,
        gives_cue=state.cue_given,
        state=state,
        feedback=_SCENE,
    )


def turns_left(attempt: Attempt) -> int:
    assert attempt.drill is not None
    level = DRILLS[attempt.drill.skill].levels[attempt.drill.level - 1]
    return level.turns + attempt.first_own - len(attempt.roleplay.exchanges)


def is_over(attempt: Attempt) -> bool:
    """Whether the turns have run out, or every goal is met."""
    return turns_left(attempt) <= 0 or all(item.score for item in rating_of(attempt).items)


def hint(attempt: Attempt) -> str:
    """Words that would meet the first goal still to do. A whole session has none."""
    if attempt.drill is None:
        return ""
    goals = DRILLS[attempt.drill.skill].goals_at(attempt.drill.level)
    return next((g.hint for g in goals if g.hint and not _rated(g, attempt).score), "")


def rating_of(attempt: Attempt) -> Rating:
    assert attempt.drill is not None
    drill = DRILLS[attempt.drill.skill]
    goals = drill.goals_at(attempt.drill.level)
    items = (Item(name=g.title, low="Not met", high="Met", measure="by_hand") for g in goals)
    rubric = Rubric(title=drill.title, about=drill.about, items=tuple(items))
    return capped(rubric, (_rated(goal, attempt) for goal in goals), attempt.roleplay.unsafe_turns)


def _rated(goal: Goal, attempt: Attempt) -> Rated:
    roleplay = attempt.roleplay
    own = [*enumerate(roleplay.exchanges)][attempt.first_own :]
    shown = tuple(2 * number for number, exchange in own if goal.is_shown_by(exchange))
    if goal.gains:
        is_met = roleplay.state.trust >= roleplay.start.trust + goal.gains
    else:
        is_met = not shown if goal.never else len(shown) >= goal.times
    return Rated(goal.title, TOP_SCORE * is_met, shown or tuple(2 * n for n, _ in own[-1:]))


def passed(summaries: Iterable[Summary], since: date = date.min) -> dict[str, int]:
    """The highest level of each drill at which every goal has been met."""
    won = (s.drill for s in summaries if s.drill and s.total == 100 and s.day >= since)
    return {drill.skill: drill.level for drill in sorted(won, key=lambda drill: drill.level)}
