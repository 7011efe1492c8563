"""A newcomer's first run, with no model on the computer."""

import re
import threading

import pytest

from desktop.shared.widgets.fields import Tick
from models.store import ModelStore
from tests.support.records import PASSPHRASE


@pytest.fixture
def app(start):
    """A first run, as far as its last button."""
    app = start()
    for field in ("Passphrase", "The same again"):
        app.fill(field, PASSPHRASE)
    app.press("Continue")
    app.fill("Type the recovery key", re.search(r"(\w{4}-){7}\w{4}", app.text())[0])
    return app


def test_it_lands_on_a_full_sample_brief(app):
    app.press("Create vault")
    brief = app.text()
    for words in ("Inês Carvalho (fictional)", "Sertraline", "All-or-nothing", "Continuum: helped"):
        assert words in brief
    assert "once you have the models" in brief
    app.press("Caseload")
    assert "Open: Suicide" in app.text()
    # If this fails, a sample has changed: run `python -m training.read_samples`.
    assert "Not screened" not in app.text()


def test_the_clinicians_own_sessions_are_still_marked_as_not_screened(app):
    app.press("Create vault")
    app.add_client("Zoë Li")
    app.add_recap("A better week.")
    app.tab("Brief")
    assert "Not screened for risk" in app.text()


def test_the_brief_does_not_wait_for_the_download(app, qtbot, monkeypatch):
    downloaded = threading.Event()
    monkeypatch.setattr(ModelStore, "get", lambda *_: downloaded.wait(60))
    app.press(next(t.text() for t in app.visible(Tick) if t.text().startswith("Download")))
    app.button("Create vault").click()
    try:
        qtbot.waitUntil(lambda: "Continuum: helped" in app.text(), timeout=60_000)
        assert app.workspace.settings.models.progress.running
    finally:
        downloaded.set()
