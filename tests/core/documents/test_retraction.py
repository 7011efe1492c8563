from datetime import date

import pytest

from core.chart.sessions.corrections import correct_session
from core.chart.sessions.record import turns_of
from core.documents import drafts, editing, library
from core.domain.errors import Refusal
from core.workflows.export.fhir import fhir_bundle
from core.workflows.export.record_file import export_record
from core.workflows.session_removal import move_session
from desktop.shared import exporting
from tests.support.records import days_ago, pdf_text

SIGNER = ("A. Clinician", "Therapist")


def test_a_retracted_note_stays_in_the_vault_and_prints_nowhere(records, vault):
    client_id = records.client()
    session_id = records.session(client_id, "Spoke of the xyzzy.")
    note_id = vault.run(drafts.start_note, session_id)
    with pytest.raises(Refusal, match="signed document"):
        vault.run(editing.retract, note_id, "Misfiled", *SIGNER)
    vault.run(editing.sign, note_id, *SIGNER)
    vault.run(move_session, session_id, records.client("Bo"))

    def printed():
        summary = pdf_text(vault.run(exporting.course_summary, client_id).render().data).encode()
        bundle = vault.run(fhir_bundle, client_id)
        return (
            b"xyzzy" in summary,
            b"xyzzy" in vault.run(export_record, client_id),
            b"DocumentReference" in bundle,
        )

    assert printed() == (True, True, True)
    with pytest.raises(Refusal, match="reason"):
        vault.run(editing.retract, note_id, " ", *SIGNER)
    vault.run(editing.retract, note_id, "Misfiled", *SIGNER)
    assert printed() == (False, False, False)
    with pytest.raises(library.Retracted):
        vault.run(exporting.document, note_id)
    (kept,) = vault.run(library.documents_of, client_id, retracted_too=True)
    assert kept.retraction.reason == "Misfiled"


def test_a_session_whose_note_was_retracted_gets_a_new_one(records, vault):
    session_id = records.session(records.client(), "A quiet week.")
    note_id = vault.run(drafts.start_note, session_id)
    vault.run(editing.sign, note_id, *SIGNER)
    vault.run(editing.retract, note_id, "Wrong day", *SIGNER)
    assert records.document(vault.run(drafts.start_note, session_id)).signature is None


def test_a_draft_note_follows_its_sessions_date(records, vault):
    session_id = records.session(records.client(), "A quiet week.")
    note_id = vault.run(drafts.start_note, session_id)
    vault.run(correct_session, session_id, days_ago(9), vault.run(turns_of, session_id))
    assert records.document(note_id).day == days_ago(9) != date.today()
