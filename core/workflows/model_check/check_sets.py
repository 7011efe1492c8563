"""Each task that a wording model can earn, and how one try at it is marked."""

import re
from collections.abc import Iterator
from functools import partial
from typing import Any

import assets
from core.domain.guided_course import Line
from core.domain.roleplay import Roleplay
from core.domain.vocabulary import Role
from core.guided import authored, by_model, engine
from core.guided.planning.model_led import PLANNING, planned
from core.guided.protocols import MOVES
from core.guided.replay import replay
from core.guided.reply_check import fault
from core.guided.working_memory import Working
from core.practice.cases.case_files import shipped_cases
from core.practice.client import replying
from core.practice.client.speaking import SPEAKING
from core.rating.judge import JUDGE
from core.rating.observing import observe
from core.rating.rating import rate_item
from core.rating.rubrics import SHIPPED
from core.reading import school
from core.reading.listener import as_thought
from core.reading.passages import THERAPISTS_CONTEXT
from core.tasks.task import Task, Trial
from core.tasks.toolkit import Toolkit
from core.tasks.writing import BRIDGE, NOTES, PARAPHRASE
from core.text.english.words import keywords
from core.text.transcripts.reading import read_text
from core.workflows.model_check import writing_checks
from core.workflows.model_check.labelled import Labelled, read_labelled
from models.values import Passage, Writer


def _routing(toolkit: Toolkit) -> Iterator[Trial]:
    def trial(item: Labelled, writer: Writer | None) -> bool:
        recommended = school.recommend([item.text], toolkit.classifier("paperwork"), writer)
        return recommended.school == item.labels[0].upper()

    return (partial(trial, item) for item in read_labelled(assets.path("checks", "routing.txt")))


def _therapist_turn(toolkit: Toolkit) -> Iterator[Trial]:
    """The trials for wording the therapist's turn.

    A pass clears the checks at the first try, makes the move, and uses the client's words.
    """

    def trial(item: Labelled, writer: Writer | None) -> bool:
        move, checker = MOVES[item.labels[0]], toolkit.classifier("dialogue")
        working = Working(
            protocol="cbt", lines=[Line(role=Role.CLIENT, text=item.text)], reflected=1
        )
        plans = authored.wordings(move, working, {"thought": as_thought(item.text)})
        reply = planned = plans[0]
        if writer and (suitable := by_model.worth_wording(item.text, plans)):
            planned = suitable[0]
            reply = by_model.attempt(item.text, planned, writer) or ""
            if not reply or fault(reply, item.text, planned, [], checker):
                return False
        odds = checker.classify([Passage(THERAPISTS_CONTEXT, reply)])[0].labels["move"]
        makes_the_move = planned in reply or move.key in sorted(odds, key=odds.__getitem__)[-2:]
        own = {*keywords(item.text)}
        return makes_the_move and (len(own) < 2 or bool(own & {*keywords(reply)}))

    items = read_labelled(assets.path("checks", "therapist_turn.txt"))
    return (partial(trial, item) for item in items)


def _planning(toolkit: Toolkit) -> Iterator[Trial]:
    """A pass is a move that fits, in checked words that take up the client's own."""

    def trial(session: dict[str, Any], writer: Writer | None) -> bool:
        turns = read_text(session["text"]).turns
        *_, (working, briefing) = replay(turns, "cbt", toolkit)
        offered = engine.suggest(working, briefing)
        best = planned(offered, working, briefing, writer, toolkit) if writer else offered[0]
        takes_up = not {*keywords(turns[-1].text)}.isdisjoint(keywords(best.text))
        return best.move in session["fits"] and takes_up

    return (partial(trial, each) for each in assets.toml("checks", "planning.toml")["sessions"])


def _speaking(toolkit: Toolkit) -> Iterator[Trial]:
    """A pass answers a follow-up that the case was not written for, with a word that fits."""

    def trial(item: dict[str, Any], writer: Writer | None) -> bool:
        roleplay = Roleplay.first(shipped_cases()[item["case"]])
        roleplay.exchanges.append(replying.respond(roleplay, item["first"], toolkit, None))
        exchange = replying.respond(roleplay, item["then"], toolkit, writer, improvises=True)
        return bool(re.search(item["answer"], exchange.client, re.IGNORECASE))

    return (partial(trial, each) for each in assets.toml("checks", "client.toml")["follow_ups"])


def _rubric(toolkit: Toolkit) -> Iterator[Trial]:
    """The trials for rating a rubric's item. A pass is within one point of the label."""

    def trial(excerpt: dict[str, Any], writer: Writer | None) -> bool:
        item = next(i for i in SHIPPED[excerpt["rubric"]].items if i.name == excerpt["item"])
        turns = read_text(excerpt["text"]).turns
        score = rate_item(item, observe(turns, toolkit.classifier("practice")), turns, writer).score
        return score is not None and abs(score - excerpt["score"]) <= 1

    return (partial(trial, each) for each in assets.toml("checks", "rubric.toml")["excerpts"])


TASKS = {
    NOTES: Task("Writing documents from speech", writing_checks.notes),
    BRIDGE: Task("Bridge lines in the brief", writing_checks.bridge),
    PARAPHRASE: Task("Tidying a recap", writing_checks.tidying),
    school.ROUTING: Task("Recommending a school", _routing),
    by_model.THERAPIST_TURN: Task("Wording the therapist's turn", _therapist_turn),
    PLANNING: Task("Choosing the therapist's next move", _planning),
    SPEAKING: Task("Speaking as a simulated client", _speaking),
    JUDGE: Task("Rating a session", _rubric),
}
