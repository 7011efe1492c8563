"""The proposed agenda and opening questions for the next session."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import assets
from core.brief.patterns import Patterns, Target
from core.chart.homework import HomeworkView
from core.chart.risks.episodes import Episode
from core.chart.sessions.record import SessionSummary
from core.domain.vocabulary import DANGER_RISK, DISTORTIONS, Mark
from core.text.english.trim import shorten

_WORDS = assets.toml("brief.toml")
RISK_QUESTIONS: dict[str, str] = _WORDS["risk_questions"]
UNSAFE_IN_DANGER: list[str] = _WORDS["unsafe_beside_a_danger"]
_MOST_QUESTIONS = 3
_MILD = 2


@dataclass(frozen=True)
class Item:
    """A line of the agenda. One with no `share` of the session takes what the others leave."""

    key: str
    text: str
    share: float = 0


@dataclass(frozen=True)
class Plan:
    """The agenda and opening questions for the next session.

    `own` is the clinician's own plan, and is part of the agenda. With no `target`, it
    `consolidates` if there were some and all have eased.
    """

    items: list[Item]
    questions: list[str]
    own: Sequence[str] = ()
    target: Target | None = None
    consolidates: bool = False

    @property
    def agenda(self) -> list[str]:
        return [item.text for item in self.items]


def plan_next_session(
    last: SessionSummary | None,
    missed_since: int,
    open_risks: Sequence[Episode],
    homework: Sequence[HomeworkView],
    patterns: Patterns,
    own: Sequence[str] = (),
    *,
    is_in_danger: bool = False,
) -> Plan:
    """Proposes the agenda and opening questions for the next session.

    An open risk item outranks every score, and the clinician's own plan outranks ours.
    """
    items, questions = [], []
    if open_risks:
        kinds = ", ".join(dict.fromkeys(risk.name.lower() for risk in open_risks))
        items.append(Item("risk", f"Review risk first ({kinds}), and the safety plan", 0.2))
        questions.append(RISK_QUESTIONS[open_risks[0].kind])
    if last is None:
        first = _WORDS["first_session"]
        items += [Item(**fields) for fields in first["agenda"]]
        return Plan(items, (questions + first["questions"])[:_MOST_QUESTIONS])
    worse = " and ".join(trend.instrument.name for trend in patterns.trends if trend.worsening)
    items.append(
        Item("mood", f"Mood check: {worse} worse" if worse else "Mood check and bridge", 0.1)
    )
    if missed_since:
        plural = "s" if missed_since > 1 else ""
        items.append(Item("missed", f"Ask about the missed session{plural}", 0.06))
    if waiting := [task for task in homework if task.set.outcome is None]:
        items.append(Item("review", "Review homework", 0.14))
        task = shorten(waiting[0].set.task, 14).rstrip(".")
        questions.append(_WORDS["homework_question"].format(task=task))
    target = next(filter(_still_needs_work, patterns.active), None)
    consolidates = bool(patterns.targets) and not (target or worse or open_risks)
    target = target or (None if consolidates else next(iter(patterns.active), None))
    if is_in_danger and target and target.technique and target.technique.key in UNSAFE_IN_DANGER:
        target = replace(target, technique=None, why="set no test while a danger is on record")
    if own:
        items += [Item(f"own/{text}", text) for text in own]
    elif any(risk.kind == DANGER_RISK and not risk.managed for risk in open_risks):
        items.append(Item("work", _WORDS["in_danger"]))
    elif target:
        technique = target.technique
        how = f"try {technique.name.lower()} ({target.why})" if technique else target.why
        items.append(Item("work", f"{target.name}: {how}"))
        questions.append(DISTORTIONS[target.type].question)
    else:
        items.append(Item("work", _WORDS["staying_well" if consolidates else "no_target"]))
    items.append(Item("close", "Agree homework, sum up and ask for feedback", 0.16))
    questions += _WORDS["general_questions"][: max(0, 2 - len(questions))]
    return Plan(items, questions[:_MOST_QUESTIONS], own, target, consolidates)


def _still_needs_work(target: Target) -> bool:
    has_eased = target.has_faded or target.seen[-1] <= _MILD < max(target.seen)
    return target.mark is Mark.PINNED or not has_eased
