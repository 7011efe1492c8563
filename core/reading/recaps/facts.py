"""Everything that a sorted recap has to propose for the record."""

import re
from collections.abc import Iterator, Mapping, Sequence
from datetime import date
from typing import Literal

from core.domain.facts import (
    Appointment,
    Coming,
    Fact,
    Found,
    NewTask,
    Noted,
    TaskReview,
)
from core.domain.instruments import INSTRUMENTS, Instruments
from core.domain.recap import Mark, Place, Sentence
from core.domain.turns import Span
from core.domain.vocabulary import Outcome
from core.reading.recaps.medicines import medicines_in
from core.reading.recaps.occasion import is_by_phone, occasion_in
from core.reading.recaps.ratings import thoughts_in
from core.reading.recaps.scores import scores_in
from core.reading.recaps.work import work_in
from core.text.english.when import is_only_a_day, when_from

_OUTCOMES = {"done": Outcome.DONE, "partly": Outcome.PARTLY, "undone": Outcome.NOT_DONE}
_LEADING_LABEL = re.compile(r"^[\w/ -]{1,25}[:：]\s*")
# Such as "1 walk of 3" or "2/7".
_SHARE = re.compile(r"\b([1-7])(?:/| (?:\w+ )?(?:out )?of )([2-7])\b")
_BETWEEN_COMMAS = re.compile(r"[^,;\s][^,;]*")
_LIKELY, _SURE = 0.5, 0.7


def facts_in(
    sentences: Sequence[Sentence],
    day: date,
    own_techniques: Mapping[str, str] | None = None,
    instruments: Instruments = INSTRUMENTS,
) -> list[Found]:
    """The facts that a recap's sentences give, each once, in the order typed.

    `day` is the session's, which dates ahead are counted from.
    """
    found = [
        *occasion_in(sentences),
        *scores_in(sentences, instruments),
        *thoughts_in(sentences),
        *work_in(sentences, own_techniques or {}),
        *medicines_in(sentences),
        *(each for sentence in sentences for each in _marked(sentence, day)),
        *(each for sentence in sentences for each in _calls(sentence, day)),
        *_appointment(sentences, day),
    ]
    found.sort(key=lambda each: (each.span.turn, each.span.start))
    first: dict[Fact, Found] = {}
    for each in found:
        first.setdefault(each.fact, each)
    return list(first.values())


def _marked(sentence: Sentence, day: date) -> Iterator[Found]:
    for mark in sentence.marks:
        if not is_only_a_day(mark.text) and (fact := _fact_of(mark, sentence, day)):
            yield Found(fact, mark.span)
    # A short sentence that is plainly one of these needs no mark inside it.
    if sentence.kinds.get(sentence.kind, 0) >= _SURE and not sentence.marks:
        words = _LEADING_LABEL.sub("", sentence.text).rstrip(".")
        if sentence.kind == "homework" and sentence.place is Place.PLAN and words:
            yield Found(NewTask(words), sentence.span)
        elif sentence.kind == "next_time" and words:
            yield Found(Noted(words, "next_time"), sentence.span)


def _fact_of(mark: Mark, sentence: Sentence, day: date) -> Fact | None:
    match mark.name:
        case "task" if sentence.kind == "goal":
            is_part_of_one = any(mark.span.overlaps(each.span) for each in sentence.marked("goal"))
            return None if is_part_of_one else Noted(mark.text, "goal")
        case "task" if "homework" in sentence.kinds and _may_hold_a_plan(sentence):
            return NewTask(mark.text)
        case "done" if " " in mark.text and _only_sets_tasks(sentence):
            return NewTask(mark.text)
        case "done" | "partly" | "undone" if "review" in sentence.kinds:
            return TaskReview(_outcome(mark), mark.text)
        case "coming":
            return Coming(mark.text, next(iter(when_from(mark.text, day).days), None))
        case "next":
            return Noted(mark.text, "next_time")
        case "goal" if "goal" in sentence.kinds:
            return Noted(mark.text, "goal")
        case "dx" if sentence.kind == "impression":
            return Noted(mark.text, "diagnosis")
    return None


def _outcome(mark: Mark) -> Outcome:
    share = _SHARE.search(mark.text)
    if mark.name == "done" and share and 2 * int(share[1]) <= int(share[2]):
        return Outcome.PARTLY
    return _OUTCOMES[mark.name]


def _only_sets_tasks(sentence: Sentence) -> bool:
    return sentence.kind == "homework" and not sentence.marked("partly", "undone")


def _may_hold_a_plan(sentence: Sentence) -> bool:
    """Whether a task that is marked in this sentence may be new homework.

    Who is to take away the tablets is a safeguard, and never the client's homework.
    """
    is_likely = sentence.place is Place.PLAN or sentence.kinds["homework"] >= _LIKELY
    return is_likely and sentence.subject is not Place.RISK


def _appointment(sentences: Sequence[Sentence], day: date) -> Iterator[Found]:
    """The last appointment that the recap names. Its day and its time may be marked apart."""
    for sentence in reversed(sentences):
        calls = _promises_to_phone(sentence)
        marks = (m for m in sentence.marked("appt") if not any(map(m.span.overlaps, calls)))
        words = " ".join(mark.text for mark in marks)
        if "appointment" in sentence.kinds and (fact := _when(words, day, "appointment")):
            yield Found(fact, sentence.span)
            return


def _calls(sentence: Sentence, day: date) -> Iterator[Found]:
    for promise in _promises_to_phone(sentence):
        # A marked date may run on past a comma, as in "Thurs, 14 Jan".
        dates = (mark.text for mark in sentence.marked("appt") if mark.span.overlaps(promise))
        if fact := _when(" ".join([promise.quote, *dates]), day, "call"):
            yield Found(fact, promise)


def _promises_to_phone(sentence: Sentence) -> list[Span]:
    """The parts of the clinician's own plan that are by phone. A task is the client's."""
    if "plan" not in sentence.kinds:
        return []
    turn, start, tasks = sentence.span.turn, sentence.span.start, sentence.marked("task")
    parts = (
        Span(turn, start + part.start(), start + part.end(), part[0])
        for part in _BETWEEN_COMMAS.finditer(sentence.span.quote)
        if is_by_phone(part[0])
    )
    return [part for part in parts if not any(task.span.overlaps(part) for task in tasks)]


def _when(words: str, day: date, kind: Literal["appointment", "call"]) -> Appointment | None:
    when = when_from(words, day)
    other = next(iter(when.days[1:]), None)
    return Appointment(when.days[0], when.at, other, kind) if when.days else None
