"""The fictional sample caseload. It is only text, and is written up as real records are."""

from dataclasses import replace
from datetime import date, datetime, timedelta
from typing import Any

import assets
from core.chart.clients import Details, add_client, client_view
from core.chart.findings.review import finish_review
from core.chart.sessions.record import add_session, sessions_of, turns_of, waive_note
from core.chart.treatment import Step, set_terms, terms_of
from core.documents import drafts, editing
from core.domain.document import LETTERS, WORKSHEETS, Kind
from core.domain.facts import Score
from core.domain.ids import new_id
from core.domain.turns import Turn
from core.domain.vocabulary import MISSED, Coverage, Status
from core.text.transcripts.reading import read_text
from core.vault import settings
from core.vault.database import Db
from core.vault.tables import Session
from core.workflows.latest_document import latest_letter
from core.workflows.write_up import Decide, confirming_the_rest, proposals_in, take_steps

_ONLY_IF_WRITTEN = (Kind.SAFETY_PLAN, *LETTERS, *WORKSHEETS)


def add_samples(db: Db, today: date) -> list[str]:
    client_ids, to_confirm = [], []
    for sample in _samples():
        sample.pop("written", None)
        steps, planned = sample.pop("objectives", []), sample.pop("planned_sessions", None)
        sessions, appointment = sample.pop("sessions"), sample.pop("next_appointment")
        booked = datetime.combine(today + timedelta(days=appointment["in_days"]), appointment["at"])
        client_ids.append(
            add_client(db, Details(**sample, suggestions=True, next_appointment=booked))
        )
        terms = replace(terms_of(db, client_ids[-1]), planned_sessions=planned)
        set_terms(db, client_ids[-1], replace(terms, steps=[Step(**step) for step in steps]))
        for session in sessions:
            turns = read_text(session["text"]).turns if session["text"].strip() else []
            day, kind = (
                today - timedelta(days=session["days_ago"]),
                MISSED if session["missed"] else "",
            )
            session_id = add_session(db, client_ids[-1], day, turns, kind=kind, again=True)
            if session.get("reviewed"):
                # With no model yet, this is their plainly written scores.
                _confirm(db, session_id)
                waive_note(db, session_id)
                to_confirm.append(session_id)
    settings.change(db, samples_to_confirm=(*settings.load(db).samples_to_confirm, *to_confirm))
    return client_ids


def confirm_samples(db: Db, client_id: str) -> None:
    """Confirms what was proposed for a sample client, in order, as their clinician would.

    It does nothing until all of the sessions to confirm have been read.
    """
    waiting = settings.load(db).samples_to_confirm
    sessions = sessions_of(db, client_id) if waiting else []
    own = [session for session in sessions if session.id in waiting]
    if own and not any(session.coverage is Coverage.UNREAD for session in own):
        present = _present_risks()
        for session in own:
            _confirm(db, session.id)
            if (kinds := present.get(turns_of(db, session.id))) is not None:
                _decide_risks(db, session.id, kinds)
            finish_review(db, session.id)
        left = [key for key in waiting if db.get(Session, key) and key not in {s.id for s in own}]
        settings.change(db, samples_to_confirm=left)


def write_sample_paperwork(db: Db, client_id: str) -> None:
    """Confirms the scores, drafts each document with what its clinician wrote, and signs some."""
    name = client_view(db, client_id).name
    written = next(sample for sample in _samples() if sample["name"] == name).get("written", {})
    for session in sessions_of(db, client_id):
        scores = [each for each in proposals_in(db, session.id) if isinstance(each.fact, Score)]
        take_steps(db, session.id, confirming_the_rest(scores))
    for kind in (kind for kind in Kind if kind in written or kind not in _ONLY_IF_WRITTEN):
        sections = dict(written.get(kind, {}))
        if kind in LETTERS:
            chosen = sections.pop("purpose", ""), sections.pop("include", None)
            document_id = latest_letter(db, client_id, kind, *chosen)
        else:
            document_id = drafts.current(db, client_id, kind)
        for section, lines in sections.items():
            for line in lines:
                editing.write_entry(db, document_id, section, new_id(), line)
        if kind is Kind.PROGRESS_NOTE and kind in written:
            editing.set_times(db, document_id, "10:00–10:50")
        if kind in (Kind.PROGRESS_NOTE, *LETTERS) and kind in written:
            editing.sign(db, document_id, "Sample clinician (fictional)", "CBT therapist")


def sample_turns() -> list[tuple[Turn, ...]]:
    """The turns of each sample session that has any text."""
    return list(_present_risks())


def _samples() -> list[dict[str, Any]]:
    files = sorted(assets.path("samples").glob("*.toml"))
    return [assets.toml("samples", file.name) for file in files]


def _confirm(db: Db, session_id: str) -> None:
    take_steps(db, session_id, confirming_the_rest(proposals_in(db, session_id)))


def _present_risks() -> dict[tuple[Turn, ...], list[str]]:
    """The kinds of risk that each sample session lists, by its turns."""
    sessions = (s for sample in _samples() for s in sample["sessions"] if s["text"].strip())
    return {tuple(read_text(s["text"]).turns): s.get("risks", []) for s in sessions}


def _decide_risks(db: Db, session_id: str, present: list[str]) -> None:
    """Confirms past risks and those of the `present` kinds; any other flag is a false alarm."""
    risks = [(each.key, each.risk) for each in proposals_in(db, session_id) if each.risk]
    steps = [
        Decide(key, Status.CONFIRMED if risk.past or risk.kind in present else Status.DISMISSED)
        for key, risk in risks
    ]
    take_steps(db, session_id, steps)
