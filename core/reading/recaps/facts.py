"""Everything that a sorted recap has to propose for the record."""

import re
from collections.abc import Iterator, Mapping, Sequence
from datetime import date

import assets
from core.domain.facts import (
    Appointment,
    Coming,
    Contact,
    Fact,
    Found,
    Medicine,
    NewTask,
    Noted,
    Setting,
    TaskReview,
)
from core.domain.recap import Mark, Place, Sentence
from core.reading.recaps.scores import scores_in
from core.reading.recaps.work import thoughts_in, work_in
from core.text.numbers import NUMBER, number_from
from core.text.when import when_from
from core.vocabulary import MISSED, Outcome

_ASSET = assets.toml("recaps.toml")
_MEDICINES = _ASSET["medicines"]
_DOSE = re.compile(f"(?:{_MEDICINES['dose']}|\\d+(?:\\.\\d+)?$){_MEDICINES['how_often']}", re.I)
_NOT_A_NAME = frozenset(_MEDICINES["not_a_name"].split())
_MINUTES = re.compile(
    rf"(?P<count>{NUMBER}|\ban?)[ -]?(?:(?P<hours>h(?:ou)?rs?\b|h\b)|min|m\b|['’](?!\w))"
    r"(?!\w* (?:late|early))",
    re.I,
)
_OUTCOMES = {"done": Outcome.DONE, "partly": Outcome.PARTLY, "undone": Outcome.NOT_DONE}
_LEADING_LABEL = re.compile(r"^[\w/ -]{1,25}[:：]\s*")
_LIKELY, _SURE = 0.5, 0.7
# What an entry is a record of is said at its start.
_OPENING = 2


def facts_in(
    sentences: Sequence[Sentence], day: date, own_techniques: Mapping[str, str] | None = None
) -> list[Found]:
    """In the order typed, each once. `day` is the session's, which dates ahead are counted from."""
    found = [
        *_occasion(sentences),
        *scores_in(sentences),
        *thoughts_in(sentences),
        *work_in(sentences, own_techniques or {}),
        *_medicines(sentences),
        *(each for sentence in sentences for each in _marked(sentence, day)),
        *_appointment(sentences, day),
    ]
    found.sort(key=lambda each: (each.span.turn, each.span.start))
    first: dict[Fact, Found] = {}
    for each in found:
        first.setdefault(each.fact, each)
    return list(first.values())


def _marked(sentence: Sentence, day: date) -> Iterator[Found]:
    for mark in sentence.marks:
        if fact := _fact_of(mark, sentence, day):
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
            return Noted(mark.text, "goal")
        case "task" if "homework" in sentence.kinds and _may_hold_a_plan(sentence):
            return NewTask(mark.text)
        case "done" | "partly" | "undone" if "review" in sentence.kinds:
            return TaskReview(_OUTCOMES[mark.name], mark.text)
        case "coming":
            return Coming(mark.text, next(iter(when_from(mark.text, day).days), None))
        case "next":
            return Noted(mark.text, "next_time")
        case "goal" if "goal" in sentence.kinds:
            return Noted(mark.text, "goal")
        case "dx" if sentence.kind == "impression":
            return Noted(mark.text, "diagnosis")
    return None


def _may_hold_a_plan(sentence: Sentence) -> bool:
    return sentence.place is Place.PLAN or sentence.kinds["homework"] >= _LIKELY


def _appointment(sentences: Sequence[Sentence], day: date) -> Iterator[Found]:
    """The last that is named. Its day and its time may be marked apart."""
    for sentence in reversed(sentences):
        when = when_from(" ".join(mark.text for mark in sentence.marked("appt")), day)
        if when.days and "appointment" in sentence.kinds:
            other = next(iter(when.days[1:]), None)
            yield Found(Appointment(when.days[0], when.at, other), sentence.span)
            return


def _medicines(sentences: Sequence[Sentence]) -> list[Found]:
    """The last word on each. Tablets that are named as a means of harm are no prescription."""
    latest: dict[str, tuple[Medicine, Sentence]] = {}
    for sentence in sentences:
        for mark in sentence.marked("med", "stopped") if sentence.kind != "danger" else ():
            name = []
            for word in re.findall(r"[^\W\d_][\w'’-]*|\S", mark.text)[:3]:
                if word.lower() in _NOT_A_NAME or not word[0].isalpha():
                    break
                name.append(word.rstrip("0123456789"))
            doses = _DOSE.findall(mark.text) if mark.name == "med" else []
            medicine = Medicine(" ".join(name), "".join(doses[-1:]), mark.name == "stopped")
            key = medicine.name.casefold()
            if len(key) > 2 and (medicine.dose or medicine.stopped or key not in latest):
                latest[key] = medicine, sentence
    return [Found(medicine, sentence.span) for medicine, sentence in latest.values()]


def contact_in(sentences: Sequence[Sentence]) -> Found | None:
    """If the recap opens by saying that it is of a call, a message or a missed session."""
    opening = next((s for s in sentences[:_OPENING] if s.subject is Place.DETAILS), None)
    if opening is None or opening.kinds.get(opening.kind, 0) < _SURE:
        return None
    if opening.kind == "contact":
        return Found(Contact(_first_match(_ASSET["contacts"], opening.text)), opening.span)
    return Found(Contact(MISSED), opening.span) if opening.kind == MISSED else None


def _occasion(sentences: Sequence[Sentence]) -> Iterator[Found]:
    if contact := contact_in(sentences):
        yield contact
    about = [s for s in sentences if s.subject is Place.DETAILS or "setting" in s.kinds]
    words = " ".join(sentence.text for sentence in about)
    setting = Setting(_minutes(words), "" if contact else _first_match(_ASSET["formats"], words))
    if setting != Setting():
        yield Found(setting, about[0].span)


def _first_match(patterns: Mapping[str, str], words: str) -> str:
    return next((key for key, form in patterns.items() if re.search(form, words, re.I)), "")


def _minutes(words: str) -> int | None:
    if (found := _MINUTES.search(words)) is None:
        return None
    count = 1 if found["count"].lower() in ("a", "an") else number_from(found["count"])
    return count * (60 if found["hours"] else 1)
