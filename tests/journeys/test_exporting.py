"""A PDF that takes long holds nothing up, and stops when it is no longer wanted."""

import tempfile
from threading import Event

import pytest
from pypdf import PdfReader
from PySide6.QtWidgets import QProgressBar

from core.chart.clients import find_client
from desktop.shared import exporting
from models.errors import Cancelled
from tests.support.records import pdf_text

PATIENCE_S = 120


class Hold:
    """Keeps a real render at its first line for as long as a test likes."""

    def __init__(self, qtbot, render):
        self._qtbot, self._render = qtbot, render
        self.begun, self.released, self.stopped = Event(), Event(), Event()

    def __call__(self, *values, **options):
        *values, progress = values

        def held(*report):
            self.begun.set()
            while not self.released.wait(0.01):
                progress(*report)

        try:
            return self._render(*values, held, **options)
        except Cancelled:
            self.stopped.set()
            raise

    def until(self, condition):
        self._qtbot.waitUntil(condition, timeout=PATIENCE_S * 1000)


@pytest.fixture
def app(app):
    app.add_client("Zoë")
    app.add_recap("She cannot sleep past four.")
    app.press("Write the note")
    return app


@pytest.fixture
def hold(app, qtbot, monkeypatch):
    """The note's preview is open, and its PDF is under way."""
    hold = Hold(qtbot, exporting.document_pdf)
    monkeypatch.setattr(exporting, "document_pdf", hold)
    app.button("Export as PDF").click()
    hold.until(hold.begun.is_set)
    yield hold
    hold.released.set()


def test_the_preview_says_that_it_is_working_and_the_records_do_not_wait(app, hold):
    assert "Making the PDF…" in app.text() and app.visible(QProgressBar)
    assert not app.button("Save…").isEnabled()
    backend, found = app.workspace.backend, []
    backend.change(find_client, "Zoë").then(backend, found.append)
    hold.until(lambda: bool(found))

    hold.released.set()
    app.settle()
    assert "Making the PDF…" not in app.text() and app.front.pdf.pageCount() == 1
    assert app.button("Save…").isEnabled()


@pytest.mark.parametrize(
    "leave",
    [lambda app: app.button("Cancel").click(), lambda app: app.front.close()],
    ids=["cancel", "close"],
)
def test_leaving_the_preview_stops_the_pdf_and_the_next_one_is_whole(app, hold, leave, tmp_path):
    leave(app)
    hold.until(hold.stopped.is_set)
    app.settle()
    assert app.front is app.window and "Cancelled" not in app.text()
    hold.released.set()
    assert "cannot sleep" in pdf_text(app.export("Export as PDF", tmp_path / "note.pdf"))


def test_locking_stops_the_pdf(app, hold):
    app.window.lock()
    hold.until(hold.stopped.is_set)
    app.settle()
    assert app.front is app.window and app.button("Unlock").isEnabled()


def test_asking_for_the_sources_replaces_the_pdf_under_way(app, hold, tmp_path):
    app.button("Add the sources").click()
    hold.until(hold.stopped.is_set)
    hold.released.set()
    app.settle()
    app.press("Save…")
    app.choose_file(tmp_path / "note.pdf")
    assert "Sources" in pdf_text((tmp_path / "note.pdf").read_bytes())


def test_a_failure_quotes_nothing_and_leaves_no_older_pdf_to_save(app, monkeypatch):
    def fail(*_, **__):
        raise ValueError("She cannot sleep")

    app.press("Export as PDF")
    monkeypatch.setattr(exporting, "document_pdf", fail)
    app.press("Add the sources")
    assert "Something went wrong" in app.text()
    assert "sleep" not in app.text() and "Making the PDF…" not in app.text()
    assert not app.button("Save…").isEnabled()


def test_a_password_is_checked_and_added_with_no_temporary_file(app, tmp_path, monkeypatch):
    (temporary := tmp_path / "temporary").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(temporary))
    app.press("Export as PDF")
    app.fill("Password for the PDF", "x" * 128)
    app.press("Save…")
    assert "at most 127 bytes" in app.text()
    app.fill("Password for the PDF", "sésame")
    app.press("Save…")
    app.choose_file(tmp_path / "note.pdf")
    reader = PdfReader(tmp_path / "note.pdf")
    assert reader.is_encrypted and reader.decrypt("sésame")
    assert "cannot sleep" in reader.pages[0].extract_text()
    assert not [*temporary.iterdir()]
