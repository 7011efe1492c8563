from contextlib import contextmanager

import pytest

from core.vault.errors import DiskFull
from core.vault.vault import Vault

ENTRY = "Entry under Subjective"


@pytest.fixture
def note(app):
    app.add_client("Zoë")
    app.add_recap("S: A quiet week.\nP: Review.")
    app.press("Write the note")
    return app


@pytest.fixture
def full_disk(monkeypatch):
    @contextmanager
    def full_disk():
        def run(vault, use_case, *arguments, **options):
            if use_case.__name__ == "write_entry":
                raise DiskFull
            return really_run(vault, use_case, *arguments, **options)

        with monkeypatch.context() as patch:
            patch.setattr(Vault, "run", run)
            yield

    really_run = Vault.run
    return full_disk


def test_signing_waits_for_an_entry_that_failed_to_save(note, full_disk):
    with full_disk():
        note.field(ENTRY).setPlainText("She has a plan.")
        note.press("Sign")
        note.sign("A. Clinician")
        assert "is not saved. The disk is full" in note.text()
    note.sign("A. Clinician")
    assert "Signed by" in note.text()
    assert "She has a plan." in note.text()
    assert "not saved" not in note.text()


def test_an_entry_that_is_too_long_stays_in_view_until_it_is_cut(note):
    note.field(ENTRY).setPlainText(long := "word " * 4200)
    note.tab("Brief")
    assert "not saved. An entry can be at most" in note.text()
    note.tab("Documents")
    assert note.field(ENTRY).toPlainText() == long
    note.field(ENTRY).setPlainText("Shorter.")
    note.tab("Brief")
    assert "not saved" not in note.text()


def test_unsaved_text_outlasts_a_lock_and_quitting_says_what_would_be_lost(note, full_disk):
    with full_disk():
        note.field(ENTRY).setPlainText("She has a plan.")
        note.quit()
        assert note.window.isVisible()
        assert "lost if you quit" in note.text()
        assert b"plan" not in b"".join(note.window._unsaved)
        note.unlock()
        note.press("Show the text")
        assert note.field("Not saved").value() == "She has a plan."
        note.press("Close")
        note.press("Lock")
    note.unlock()
    note.open_client("Zoë")
    note.tab("Documents")
    assert note.field(ENTRY).toPlainText() == "She has a plan."
    assert "not saved" not in note.text()


def test_a_refused_note_comes_back_and_is_never_applied_by_itself(app):
    app.add_client("Zoë")
    app.add_recap("A quiet week.")
    app.tab("Notes")
    app.fill("Private note", "A hunch")
    app.menu("Record", "Put on legal hold")
    app.fill("Private note", "Another")
    app.open_client("Zoë")
    app.menu("Record", "Lift the legal hold")
    assert "not saved" in app.text()
    app.tab("Sessions")
    app.tab("Notes")
    assert app.field("Private note").value() == "Another"
    app.menu("Record", "Erase…")
    app.fill("Type the client's name", "Zoë")
    app.press("Erase")
    app.press("Close")
    assert "not saved" not in app.text()
