import threading

import pytest

from core.tasks.writing import NOTES
from models.store import ModelStore
from tests.support.scripted import ScriptedWriter

SESSION = (
    "Therapist: How are the nights?\nClient: Um, I only sleep four hours a night.\n"
    "Therapist: For homework, keep a diary of bedtimes and waking times.\nClient: I'd rather not."
)
CLEANED = "I only sleep four hours a night."
LINE = "Client reports that they only sleep four hours a night."


@pytest.fixture
def with_model(app, scripted_models, monkeypatch, tmp_path):
    monkeypatch.setattr(ModelStore, "current_writer", lambda _: tmp_path / "some-model.gguf")
    scripted_models.earned[NOTES] = writer = ScriptedWriter(
        lambda prompt: CLEANED if prompt.text.endswith("Clean:") else "No"
    )
    app.add_client("Fictional Client")
    app.add_recap(SESSION)
    app.press("Save")
    app.tab("Documents")
    return writer


def test_a_note_is_written_traced_completed_and_signed(app, with_model):
    app.menu("New", "Progress note for the last session")
    assert LINE in app.text() and "1 line written by the local model" in app.text()
    assert "keep a diary" not in app.text().lower()
    next(iter(app.page.documents.editor.edits.values())).entered.emit()
    app.settle()
    assert "Therapist: “How are the nights?”" in app.text()
    app.press("Left out…")
    app.press("Add")
    app.press("Close")
    assert "keep a diary" in app.text().lower()
    app.press("Sign")
    app.fill("Your name", "A Clinician")
    app.fill("Your role", "Therapist")
    app.press("Sign")
    assert "Signed by A Clinician" in app.text() and LINE in app.text()


def test_the_built_in_draft_shows_at_once_and_signing_stops_the_model(app, with_model, qtbot):
    answer, may_answer = with_model.answer, threading.Event()
    with_model.answer = lambda prompt: may_answer.wait(60) and answer(prompt)
    app.menu("New", "Progress note for the last session", settle=False)
    qtbot.waitUntil(lambda: "The model is writing" in app.text(), timeout=60_000)
    assert "Only sleeps four hours a night." in app.text()
    app.button("Sign").click()
    may_answer.set()
    app.settle()
    app.press("Cancel")
    assert LINE not in app.text()
    app.press("Let the model go on")
    assert LINE in app.text()
