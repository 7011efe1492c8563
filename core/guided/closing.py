"""What an appointment offers for the record when it ends, and what the clinician makes of that."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from core.chart.homework import HomeworkView, Task
from core.chart.techniques import Use
from core.domain.errors import Refusal
from core.domain.vocabulary import RESTRUCTURING, Outcome
from core.guided import shifts
from core.guided.protocols import MOVES
from core.guided.working_memory import Working


@dataclass(frozen=True)
class Offer:
    """The techniques, ratings and task that the conversation suggests for the record.

    `ratings` span all of today's work on the thought, and their technique is empty if none was
    delivered. `delivered` has its own ratings for each technique that was checked by itself.
    """

    delivered: list[Use]
    ratings: Use
    task: Task


@dataclass(frozen=True)
class Closing:
    """What the clinician confirms at the end. `reviewed` is the earlier task with its outcome."""

    asked_about_suicide: bool = False
    uses: Sequence[Use] = ()
    task: Task | None = None
    reviewed: HomeworkView | None = None
    ends_course: bool = False
    task_is_safe: bool = False


def offer_from(working: Working) -> Offer:
    facts, steps = working.facts, {step.technique: step for step in shifts.steps(working)}
    delivered = [steps.get(key, Use(key)) for key in _techniques_delivered(working)]
    before, after = (shifts.rating(working, key) for key in ("belief_before", "belief_after"))
    agreed = [facts[key] for key in ("task", "when", "measure") if key in facts]
    task = Task("; ".join(agreed) if "task" in facts else "", facts.get("prediction", ""))
    return Offer(delivered, Use(_credited(working), None, before, after), task)


def _credited(working: Working) -> str:
    """The technique that the whole shift belongs to. No one of several is given the credit."""
    tried = shifts.techniques_tried(working)
    if tried[1:] or shifts.steps(working):
        return RESTRUCTURING
    others = [key for key in _techniques_delivered(working) if key != "experiment"]
    return next(reversed(tried or others), "")


def with_nothing_said(working: Working) -> Closing:
    """The end of an appointment that records nothing. If it was the first, no course has begun."""
    return Closing(ends_course=working.appointment == 1)


def confirmed_uses(working: Working, delivered: Mapping[Use, bool], ratings: Use) -> list[Use]:
    """The techniques that the clinician confirms, aimed at the pattern in hand."""
    uses = {use.technique: use for use, is_confirmed in delivered.items() if is_confirmed}
    if ratings.how_it_went:
        unticked = {use.technique for use in delivered} - uses.keys()
        if not ratings.technique or ratings.technique in unticked:
            raise Refusal("Say which delivered technique the ratings are for, or clear them.")
        uses[ratings.technique] = ratings
    return [replace(use, target=working.distortion) for use in uses.values()]


def reviewed(working: Working, earlier: HomeworkView, outcome: Outcome) -> HomeworkView:
    """The earlier task with its outcome, and with what the client said of it today."""
    result = working.facts.get("homework_result", earlier.set.result)
    return replace(earlier, set=replace(earlier.set, outcome=outcome, result=result))


def _techniques_delivered(working: Working) -> list[str]:
    """The techniques of the moves that the clinician said were used.

    Those merely recognised stay suggestions.
    """
    used = (MOVES[line.move].technique for line in working.spoken if line.move and line.led)
    return list(dict.fromkeys(technique for technique in used if technique))
