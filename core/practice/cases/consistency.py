"""Finds where a case disagrees with itself: in ages, dates, people and links."""

import re
from collections import Counter
from collections.abc import Iterator

from core.domain.case import MEMORY_KINDS, Case, Event
from core.domain.interviewing import ANSWERED, GROUPS, OPTIONAL, QUESTIONS, TECHNIQUES, UNCOVERS
from core.domain.vocabulary import DISTORTIONS
from core.text.english.words import words_of

_AGES = {"childhood": range(13), "adolescence": range(13, 20), "adulthood": range(20, 120)}
_PARENTS, _CHILDREN = {"mother", "father"}, {"son", "daughter"}
_YOUNGEST_PARENT = 14
_OPEN_AT_FIRST = 0.3


def faults_in(case: Case) -> list[str]:
    return [*_ages(case), *_people(case), *_links(case), *_answers(case)]


def _ages(case: Case) -> Iterator[str]:
    if not _agrees(case.age, case.year - case.born):
        yield f"Someone born in {case.born} is not {case.age} in {case.year}."
    stated = re.findall(r"\d+", case.answers.get("age", ("",))[0])
    if stated and str(case.age) not in stated:
        yield f"The answer about age does not say {case.age}."
    for event in case.events:
        if not _agrees(event.age, event.year - case.born) or event.year > case.year:
            yield f"“{event.title}”: the client was not {event.age} in {event.year}."
        recent = event.stage == "recent"
        if not (case.year - event.year <= 1 if recent else event.age in _AGES[event.stage]):
            yield f"“{event.title}”: age {event.age} is not in the stage “{event.stage}”."


def _agrees(age: int, years_since_birth: int) -> bool:
    """Whether an age fits the years since birth, given that the birthday may not have come yet."""
    return years_since_birth - age in (0, 1)


def _people(case: Case) -> Iterator[str]:
    people = {person.name: person for person in case.people}
    yield from _twice("people", [person.name for person in case.people])
    for person in case.people:
        older_by = case.born - person.born
        relation = person.called[0]
        if (relation in _PARENTS and older_by < _YOUNGEST_PARENT) or (
            relation in _CHILDREN and -older_by < _YOUNGEST_PARENT
        ):
            yield f"{person.name}, born in {person.born}, cannot be the client's {relation}."
        if not person.born <= (person.died or case.year) <= case.year:
            yield f"{person.name}'s dates are out of order."
    for event in case.events:
        for name in event.people:
            if (there := people.get(name)) is None:
                yield f"“{event.title}”: {name} is not among the people."
            elif not there.born <= event.year <= (there.died or case.year):
                yield f"“{event.title}”: {name} was not alive in {event.year}."


def _links(case: Case) -> Iterator[str]:
    yield from _twice("events", [event.id for event in case.events])
    earlier: dict[str, Event] = {}
    for event in case.events:
        for cause in event.caused_by:
            if cause not in earlier or earlier[cause].year > event.year:
                yield f"“{event.title}”: its cause “{cause}” is not an earlier event."
        for topic in {*event.topics} - QUESTIONS.keys():
            yield f"“{event.title}”: “{topic}” is not a question."
        earlier[event.id] = event
    linked = {
        key for event in case.events if event.caused_by for key in (event.id, *event.caused_by)
    }
    for event in case.events:
        if case.events[1:] and event.id not in linked:
            yield f"“{event.title}” is linked to no other event."
    if not any(event.stage == "recent" and event.trust <= _OPEN_AT_FIRST for event in case.events):
        yield f"No recent event is open at a trust of {_OPEN_AT_FIRST}, so there is no way in."


def _answers(case: Case) -> Iterator[str]:
    wanted = {key for group in ANSWERED for key in GROUPS[group]}
    for key in sorted((wanted ^ case.answers.keys()) - {*OPTIONAL}):
        yield f"The answer “{key}” is {'missing' if key in wanted else 'not to any question'}."
    direct = UNCOVERS[case.risk.kind][0] if case.risk else ""
    if words_of(case.answers.get(direct, ("",))[0])[:1] == ["no"]:
        yield "The case has a hidden risk, but its answer to the direct question is no."
    beliefs = case.beliefs
    for key in {*beliefs.distortions} - DISTORTIONS.keys():
        yield f"“{key}” is not a type of distortion."
    for key in {*beliefs.helped_by, *beliefs.unmoved_by} - {*TECHNIQUES}:
        yield f"“{key}” is not a technique that the client can respond to."
    core = f" {' '.join(words_of(beliefs.core))} "
    spoken = {key: " ".join(lines) for key, lines in case.answers.items() if key != "new_belief"}
    spoken |= {e.title: " ".join(getattr(e, kind) for kind in MEMORY_KINDS) for e in case.events}
    spoken |= {f"Details of {e.title}": " ".join(e.details) for e in case.events}
    for place, text in spoken.items():
        if core in f" {' '.join(words_of(text))} ":
            yield f"“{place}” gives the core belief away."


def _twice(what: str, names: list[str]) -> Iterator[str]:
    return (f"Two {what} are called “{name}”." for name, n in Counter(names).items() if n > 1)
