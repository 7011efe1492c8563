"""Entries for the client's own plans, made from the record and addressed to the client."""

from collections.abc import Iterator

import assets
from core.chart.techniques import TechniqueView
from core.documents.for_the_client import phrases
from core.documents.material import from_record
from core.documents.scope import TOP, Scope
from core.domain.document import Entry
from core.domain.instruments import PROGRESS
from core.text.english.trim import as_sentence
from core.vault import settings

_PLAIN = assets.toml("plain_words.toml")


def my_progress(scope: Scope) -> Iterator[Entry]:
    for trend in scope.patterns.trends:
        if trend.gain > 0:
            instrument, first, last = trend.instrument, trend.points[0][1], trend.points[-1][1]
            words = PROGRESS["risen" if instrument.higher_is_better else "fallen"]
            text = words.format(about=instrument.about or instrument.name, first=first, last=last)
            yield from_record(text, instrument.name)


def _how(technique: TechniqueView) -> str:
    return str(_PLAIN["techniques"].get(technique.key, f"use “{technique.name}”"))


def my_skills(scope: Scope) -> Iterator[Entry]:
    for record in scope.patterns.techniques:
        if record.preferred:
            text = f"{as_sentence(_how(record.technique))} This {record.summary} that we tried it."
            once = f"{as_sentence(_how(record.technique))} This helped when we tried it."
            yield from_record(text if record.rated > 1 else once, "skill", record.technique.key)


def my_signs(scope: Scope) -> Iterator[Entry]:
    return (
        from_record(as_sentence(_PLAIN["patterns"][t.type])) for t in scope.patterns.targets[:TOP]
    )


def my_actions(scope: Scope) -> Iterator[Entry]:
    if any(phrases(scope.recaps, "warning")) and any(phrases(scope.recaps, "coping")):
        yield from_record(_PLAIN["first_action"])
    for target in scope.patterns.targets[:TOP]:
        if target.technique:
            pattern = _PLAIN["patterns"][target.type]
            text = f"If you catch yourself {pattern}, {_how(target.technique)}."
            yield from_record(text, "action", target.type)


def my_help(scope: Scope) -> Iterator[Entry]:
    yield from_record(_PLAIN["seek_help"])
    yield from professionals(scope)


def people(scope: Scope) -> Iterator[Entry]:
    if contact := scope.client.details.emergency_contact.strip():
        yield from_record(contact, "emergency contact")


def professionals(scope: Scope) -> Iterator[Entry]:
    """Entries for the client's doctor and the crisis contacts, only as the clinician typed them."""
    if doctor := scope.client.details.doctor.strip():
        yield from_record(f"Doctor: {doctor}", "doctor")
    contacts = settings.load(scope.db).crisis_contacts.splitlines()
    yield from (from_record(line.strip()) for line in contacts if line.strip())
