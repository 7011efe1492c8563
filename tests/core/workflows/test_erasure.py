from contextlib import closing

import pytest

from core.brief.search import search
from core.chart.clients import identities
from core.chart.memory_units import statements_of
from core.chart.sessions.record import sessions_of, turns_of
from core.documents import drafts, editing, library
from core.domain.document import Kind
from core.domain.guided_course import Line
from core.domain.vocabulary import Role
from core.guided import courses
from core.guided.closing import Closing
from core.vault import audit, backup_file, backups, restoring, safe_files, settings, unsaved
from core.vault.location import Location
from core.vault.vault import Vault
from core.workflows import erasure
from core.workflows.export.record_file import add_record, export_record, read_record
from core.workflows.session_removal import delete_session, move_session
from desktop.client import exports as record_exports
from desktop.shared import export_file, exporting
from tests.support.decrypted import decrypted
from tests.support.full_record import add_full_record
from tests.support.records import PASSPHRASE


def bytes_in(copy, folder):
    with backup_file.unpacked(copy, Location(folder)) as unpacked:
        return decrypted(unpacked).lower()


def test_erasure_leaves_no_byte_in_any_managed_copy_and_lists_the_rest(managed, tmp_path):
    vault, location = managed.vault, managed.vault.location
    for client_id, name in ((managed.client_id, "brief.pdf"), (managed.kept, "other.pdf")):
        export_file.save(vault, vault.run(exporting.briefs, [client_id]).render(), tmp_path / name)
    (left_by_a_kill := safe_files.draft_of(managed.copies()[2])).write_bytes(b"PK")
    assert all(b"xyzzy" in bytes_in(copy, tmp_path) for copy in managed.copies())
    listed = erasure.erase_client(vault, managed.client_id)
    assert listed == [tmp_path / "brief.pdf", managed.own]
    assert len(managed.copies()) == managed.count
    for copy in (location.folder, *managed.copies()):
        held = bytes_in(copy, tmp_path)
        assert (b"xyzzy" in held, b"keepsake" in held) == (False, True)
    assert not left_by_a_kill.exists()
    assert vault.run(statements_of, managed.kept)
    assert ("erase", "(erased)") in {(e.action, e.client) for e in vault.run(audit.recent, 3)}
    vault.verify()


def test_a_restore_names_an_erased_client_and_leaves_them_out_even_of_a_damaged_vault(managed):
    location = managed.vault.location
    erasure.erase_client(managed.vault, managed.client_id)
    managed.vault.close()
    for _ in range(2):
        location.database.write_bytes(b"damaged")
        assert restoring.restore(managed.own, location, PASSPHRASE).left_out == ["Zoë Xyzzy"]
        assert b"xyzzy" not in decrypted(location).lower()
        with closing(Vault.open(location, PASSPHRASE)) as vault:
            assert [each.name for each in vault.run(identities)] == ["Kept"]
            assert {"restore", "erase"} <= {each.action for each in vault.run(audit.recent, 3)}


def test_a_client_who_is_imported_again_is_no_longer_erased(records, vault, location, tmp_path):
    client_id = add_full_record(records)
    (tmp_path / "record.json").write_bytes(vault.run(export_record, client_id))
    erasure.erase_client(vault, client_id)
    vault.run(add_record, read_record(tmp_path / "record.json"))
    backups.back_up_if_changed(vault)
    vault.close()
    assert restoring.restore(location.latest_backup(), location, PASSPHRASE).left_out == []


def test_erasure_follows_a_session_that_was_filed_under_another(records, vault, location, tmp_path):
    wrong, right = records.client("Wrong"), records.client("Right")
    session_id = records.session(wrong, "T: Well?\nC: I want to end my life in the xyzzy.")
    assert "xyzzy" in str(records.entries(vault.run(drafts.start_document, wrong, Kind.CASE_FORM)))
    note_id = vault.run(drafts.start_note, session_id)
    vault.run(editing.sign, note_id, "A. Clinician", "Therapist", unassessed=True)
    export_file.save(vault, vault.run(exporting.document, note_id).render(), tmp_path / "note.pdf")
    backups.back_up_if_changed(vault)
    vault.run(move_session, session_id, right)
    assert erasure.erase_client(vault, right) == [tmp_path / "note.pdf"]
    assert b"xyzzy" not in decrypted(location) + bytes_in(location.latest_backup(), tmp_path)


REMOVALS = {
    "delete": lambda vault, client_id, session_id: vault.run(delete_session, session_id),
    "drop": lambda vault, client_id, _: vault.run(erasure.drop_session_text, client_id),
    "erase": lambda vault, client_id, _: erasure.erase_client(vault, client_id),
}


@pytest.mark.parametrize("removal", REMOVALS)
def test_a_removed_sessions_words_stay_in_no_form_or_course(records, vault, location, removal):
    client_id = records.client(suggestions=False)
    vault.run(settings.change, crisis_contacts="Duty line")
    vault.run(courses.start_course, client_id, "cbt")
    working = vault.run(courses.course_view, client_id).working
    working.add(Line(role=Role.CLIENT, text="Well, I ruin every xyzzy."))
    working.facts["thought"] = "I ruin every xyzzy"
    vault.run(courses.keep, client_id, working)
    session_id = vault.run(courses.end_appointment, client_id, working.id, Closing())
    vault.run(unsaved.keep, f"Correct/{client_id}/{session_id}", client_id, {"text": "xyzzy"})
    REMOVALS[removal](vault, client_id, session_id)
    assert b"xyzzy" not in decrypted(location)


def test_deleting_another_session_leaves_a_course_under_way(records, vault):
    client_id = add_full_record(records)
    vault.run(delete_session, records.session(client_id, "Rang about parking."))
    assert vault.run(courses.course_view, client_id).working


def test_a_rehearsal_is_not_exported(records, vault):
    client_id = add_full_record(records)
    vault.run(courses.start_course, client_id, "cbt", rehearsal=True)
    working = vault.run(courses.course_view, client_id).working
    working.add(Line(role=Role.CLIENT, text="A made-up xyzzy."))
    vault.run(courses.keep, client_id, working)
    assert b"xyzzy" not in vault.run(export_record, client_id, with_private_notes=True)


def test_dropping_the_text_keeps_documents_and_findings(records, vault):
    client_id = add_full_record(records)
    before = {d.id: records.entries(d.id) for d in vault.run(library.documents_of, client_id)}
    vault.run(erasure.drop_session_text, client_id)
    vault.run(drafts.current, client_id, Kind.CASE_FORM)
    assert {key: records.entries(key) for key in before} == before
    assert vault.run(turns_of, vault.run(sessions_of, client_id)[0].id) == ()
    assert vault.run(search, client_id, "sleep", None) == []
    assert records.brief(client_id).targets


def test_erasure_says_when_another_disk_stands_at_the_backup_folders_path(managed, tmp_path):
    away = managed.second.rename(tmp_path / "away")
    managed.second.mkdir()
    assert managed.second in erasure.erase_client(managed.vault, managed.client_id)
    managed.second.rmdir()
    away.rename(managed.second)
    assert managed.vault.keep_copies_up() == []
    assert not any(b"xyzzy" in bytes_in(copy, tmp_path) for copy in managed.copies())


def test_a_restore_forgets_neither_a_later_export_nor_a_later_import(records, vault, tmp_path):
    location, backup, file = vault.location, tmp_path / "own", tmp_path / "record.json"
    back, other = records.client("Back"), records.client("Other")
    export_file.save(vault, vault.run(record_exports.record, back), file)
    erasure.erase_client(vault, back)
    backups.back_up(vault, backup)
    vault.run(add_record, read_record(file))
    records.session(back, "Spoke of the xyzzy.")
    export_file.save(vault, vault.run(record_exports.record, other), tmp_path / "other.json")
    backups.back_up_if_changed(vault)
    vault.close()
    set_aside = restoring.restore(backup, location, PASSPHRASE).set_aside
    with closing(Vault.open(location, PASSPHRASE)) as restored:
        assert tmp_path / "other.json" in erasure.erase_client(restored, other)
    assert b"xyzzy" in bytes_in(set_aside, tmp_path)
