"""The fictional sample caseload, entered through the same use cases as real records."""

from datetime import date, datetime, timedelta
from typing import Any

import assets
from core.clients.details import Details, add_client, client_view
from core.documents import editing, library
from core.documents.content import Kind
from core.findings.review import add_finding, finish_review
from core.measures.record import add_sittings
from core.measures.scoring import INSTRUMENTS, score
from core.sessions.homework import Task, save_homework
from core.sessions.record import add_session, sessions_of
from core.sessions.techniques import Use, record_use
from core.transcripts.reading import read_text
from core.transcripts.turns import Span, Turn
from core.vault.database import Db
from core.vault.ids import new_id
from core.vocabulary import Emotion, Outcome, Role


def add_samples(db: Db, today: date) -> list[str]:
    client_ids = []
    for sample in _samples():
        sample.pop("written", None)
        sessions, appointment = sample.pop("sessions"), sample.pop("next_appointment")
        day = today + timedelta(days=appointment["in_days"])
        sample |= {"goals": tuple(sample["goals"]), "suggestions": True}
        details = Details(**sample, next_appointment=datetime.combine(day, appointment["at"]))
        client_ids.append(add_client(db, details))
        for session in sessions:
            _add_session(db, client_ids[-1], today - timedelta(days=session["days_ago"]), session)
    return client_ids


def write_sample_paperwork(db: Db, client_id: str) -> None:
    """Drafts each document, types in what the sample's clinician wrote, and signs one note."""
    name = client_view(db, client_id).name
    written = next(sample for sample in _samples() if sample["name"] == name).get("written", {})
    for session in sessions_of(db, client_id):
        if session.reviewed:
            finish_review(db, session.id)
    for kind in Kind:
        if kind is not Kind.SAFETY_PLAN or kind in written:
            document_id = library.current(db, client_id, kind)
            for section, lines in written.get(kind, {}).items():
                for line in lines:
                    editing.write_entry(db, document_id, section, new_id(), line)
            if kind is Kind.PROGRESS_NOTE and kind in written:
                editing.set_times(db, document_id, "10:00–10:50")
                editing.sign(db, document_id, "Sample clinician (fictional)", "CBT therapist")


def _samples() -> list[dict[str, Any]]:
    files = sorted(assets.path("samples").glob("*.toml"))
    return [assets.toml("samples", file.name) for file in files]


def _add_session(db: Db, client_id: str, day: date, sample: dict[str, Any]) -> None:
    turns = read_text(sample["text"]).turns if sample["text"].strip() else []
    session_id = add_session(db, client_id, day, turns, missed=sample["missed"], again=True)
    for finding in sample.get("findings", ()):
        span = _span_of(finding["quote"], turns)
        add_finding(db, session_id, span, finding["type"], finding["severity"])
    for use in sample.get("techniques", ()):
        emotion = Emotion(use["emotion"]) if "emotion" in use else None
        record_use(db, session_id, Use(**use | {"emotion": emotion}))
    for task in sample.get("homework", ()):
        outcome = Outcome(task["outcome"]) if "outcome" in task else None
        save_homework(db, session_id, Task(task["task"], outcome=outcome))
    for given in sample.get("scores", ()):
        items = [None] * (len(INSTRUMENTS[given["instrument"]].items) - 1) + [given.get("item9")]
        add_sittings(db, client_id, [score(given["instrument"], day, items, given["total"])])
    if sample.get("reviewed"):
        finish_review(db, session_id)


def _span_of(quote: str, turns: list[Turn]) -> Span:
    index = next(i for i, t in enumerate(turns) if quote in t.text and t.role is not Role.THERAPIST)
    start = turns[index].text.index(quote)
    return Span(index, start, start + len(quote), quote)
