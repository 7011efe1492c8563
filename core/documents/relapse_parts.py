"""Entries for the relapse plan, made from the record and worded as the client would say them."""

from collections.abc import Iterator

import assets
from core.documents.content import Entry
from core.documents.material import from_record
from core.documents.scope import TOP, Scope
from core.sessions.techniques import TechniqueView
from core.vault import settings
from core.wording.trim import as_sentence

_PLAIN = assets.toml("plain_words.toml")


def my_progress(scope: Scope) -> Iterator[Entry]:
    for trend in scope.patterns.trends:
        if trend.improved:
            (_, first), (_, last), name = trend.points[0], trend.points[-1], trend.instrument.name
            about = "depression" if trend.instrument.risk_item else "anxiety"
            yield from_record(
                f"My {about} score ({name}) has come down from {first} to {last}.", name
            )
    for kind, *_ in scope.eased[:TOP]:
        yield from_record(f"{as_sentence(_PLAIN['patterns'][kind])[:-1]} has less of a hold on me.")


def _how(technique: TechniqueView) -> str:
    return str(_PLAIN["techniques"].get(technique.key, f"use “{technique.name}”"))


def my_skills(scope: Scope) -> Iterator[Entry]:
    for record in scope.patterns.techniques:
        if record.preferred:
            text = f"{record.technique.name}: I {_how(record.technique)}. It {record.summary}."
            yield from_record(text, "skill", record.technique.key)


def my_signs(scope: Scope) -> Iterator[Entry]:
    return (
        from_record(as_sentence(_PLAIN["patterns"][t.type])) for t in scope.patterns.targets[:TOP]
    )


def my_actions(scope: Scope) -> Iterator[Entry]:
    for target in scope.patterns.targets[:TOP]:
        if target.technique:
            text = (
                f"If I catch myself {_PLAIN['patterns'][target.type]}, I will "
                f"{_how(target.technique)}."
            )
            yield from_record(text, "action", target.type)


def my_help(scope: Scope) -> Iterator[Entry]:
    """Contacts come only from what the clinician typed."""
    yield from_record(_PLAIN["seek_help"])
    if doctor := scope.client.details.doctor.strip():
        yield from_record(f"My doctor: {doctor}", "doctor")
    contacts = settings.load(scope.db).crisis_contacts.splitlines()
    yield from (from_record(line.strip()) for line in contacts if line.strip())
