import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtMultimedia import QAudioDevice, QMediaDevices

from core.tasks.toolkit import LocalToolkit
from models.store import ModelStore
from tests.support.hearing import FILES, Devices, ToneEars, decoded, silence

ASKED = "How have you been sleeping since we last met here?"
TOLD = "I am useless at work and I am ~not sleeping at all."


@pytest.fixture
def devices(qapp, monkeypatch):
    return Devices(monkeypatch)


@pytest.fixture
def ears(monkeypatch, home):
    (home / "models" / "speech").mkdir(parents=True)
    monkeypatch.setattr(LocalToolkit, "ears", lambda _: tones)
    return (tones := ToneEars())


def with_consent(app, name="Zoë Li"):
    app.add_client(name)
    app.press("Details")
    app.fill("Recording", "yes")
    app.press("Save")


def heard_in(sound, ears):
    return " ".join(word.text.strip() for word in ears.words_in([sound], "")[0])


def test_a_recap_is_dictated_to_the_real_model_and_its_note_signed(
    start, location, real_home, devices
):
    (app := start()).unlock()
    app.add_client("Zoë")
    app.press("New session")
    app.press("Dictate")
    field = app.page.sessions.composer.input.text
    first, rest = np.split(decoded("recap.mp3"), [50_000])
    devices.speak(first)
    app.settle()
    assert "mood has been low" in field.value()
    devices.speak(rest)
    app.press("Done")
    assert "week. She is taking sertraline" in field.value().replace("Sertraline", "sertraline")
    assert "100 mg." in field.value() and "She denies suicidal thoughts." in field.value()
    assert "full stop" not in field.value().lower()
    app.press("Confirm the rest")
    app.press("Save and sign")
    app.sign()
    assert "Signed." in app.text() and "swimming twice" in app.text()
    assert not devices.is_open and not location.tapes.exists()


def test_a_file_is_imported_and_its_voices_told_apart_by_the_real_models(
    start, location, real_home
):
    (app := start()).unlock()
    with_consent(app)
    app.press("New session")
    app.press("Import a file…")
    app.choose_file(FILES / "talk.m4a")
    app.press("Say who is who")
    app.fill("Role of Speaker 1", "Therapist")
    app.press("Save")
    assert "Therapist (Speaker 1)  That sounds exhausting." in app.text()
    assert "Client (Speaker 2)  I keep thinking that I am useless" in app.text()


def test_dictation_goes_into_any_long_field_at_the_cursor_and_a_pause_hears_nothing(
    ears, app, devices
):
    app.add_client("Siobhán Kerr")
    app.press("Details")
    app.fill("Goals", "Swim.")
    app.key(field := app.field("Goals"), Qt.Key.Key_End)
    app.press("Dictate here")
    devices.speak(ears.say("new line walk"))
    app.press("Pause")
    devices.speak(ears.say("Private words."))
    app.press("Resume")
    devices.speak(ears.say("~daily"))
    app.press("Done")
    assert field.value() == "Swim.\nWalk daily" and "Siobhán" in ears.hints[0]
    assert [mark.cursor.selectedText() for mark in field.extraSelections()] == ["daily"]


def test_a_lock_keeps_what_was_dictated_and_lets_the_microphone_go(ears, app, devices):
    app.add_client("Zoë")
    app.press("New session")
    app.press("Dictate")
    devices.speak(ears.say("Slept badly."))
    app.settle()
    app.window.lock()
    app.settle()
    assert not devices.is_open
    app.unlock()
    app.open_client("Zoë")
    app.press("New session")
    assert app.field("Type a recap").value() == "Slept badly."


def test_a_recording_outlasts_a_lock_is_checked_by_ear_and_goes_at_signing(
    ears, app, devices, location
):
    with_consent(app)
    app.press("New session")
    app.press("Record the session")
    assert "The sound is deleted when you sign the note." in app.text()
    devices.speak(np.concatenate([ears.say(ASKED), silence(12)]))
    app.qtbot.waitUntil(lambda: ASKED in app.field("The words appear").value(), timeout=30_000)
    app.workspace.idle.due.emit()
    app.settle()
    devices.speak(ears.say(TOLD, voice=1))
    assert "Recording" in app.text() and "Zoë" not in app.text()
    app.press("Stop recording")
    app.unlock()
    app.open_client("Zoë")
    app.tab("Sessions")
    app.press("Finish the write-up")
    app.press("Say who is who")
    app.press("Listen to Speaker 2")
    assert heard_in(devices.played.pop(), ears) == TOLD.replace("~", "")
    app.fill("Role of Speaker 2", "Client")
    app.press("Save")
    assert devices.played == []
    app.press("Next doubt (1)")
    assert "a doubtful negation" in app.text() and "not" in heard_in(devices.played.pop(), ears)
    findings = app.field("For the record")
    app.qtbot.mouseClick(
        findings.viewport(),
        Qt.MouseButton.LeftButton,
        pos=findings.visualItemRect(findings.item(0)).center(),
    )
    app.settle()
    assert "useless at work" in heard_in(devices.played.pop(), ears)
    text = app.field("The session's text")
    text.moveCursor(text.textCursor().MoveOperation.Start)
    app.qtbot.mouseClick(text.viewport(), Qt.MouseButton.LeftButton, pos=text.cursorRect().center())
    app.settle()
    assert heard_in(devices.played.pop(), ears) == ASKED
    app.press("Sign")
    assert "Signing deletes this session's sound" in app.text()
    app.sign()
    assert not any(location.tapes.iterdir()) and "Click any words" not in app.text()


def test_an_unplugged_microphone_pauses_the_recording_and_discarding_leaves_nothing(
    ears, app, devices, location
):
    with_consent(app)
    app.press("New session")
    app.press("Record the session")
    devices.speak(ears.say(ASKED))
    devices.unplug()
    assert "Paused" in app.text() and "still plugged in" in app.text()
    app.press("Resume")
    devices.speak(ears.say(TOLD))
    app.press("Discard")
    app.press("Discard")
    assert not devices.is_open and not any(location.tapes.iterdir())


def test_erasing_a_client_ends_their_recording(ears, app, devices, location):
    with_consent(app)
    app.press("New session")
    app.press("Record the session")
    app.menu("Record", "Erase…")
    app.fill("Type the client's name", "Zoë Li")
    app.press("Erase")
    devices.speak(ears.say(ASKED))
    app.qtbot.waitUntil(lambda: not devices.is_open, timeout=30_000)
    app.settle()
    assert not any(location.tapes.iterdir())


def test_each_thing_that_is_missing_gets_a_plain_message(
    app, home, location, monkeypatch, tmp_path
):
    app.add_client("Zoë")
    app.press("New session")
    app.press("Dictate")
    assert "speech model is not installed" in app.text()
    monkeypatch.setattr(ModelStore, "has", lambda *_: True)
    monkeypatch.setattr(LocalToolkit, "ears", lambda _: ToneEars())
    app.press("Record the session")
    assert "consent to recording" in app.text()
    with_consent(app, "Bo Khan")
    app.press("New session")
    monkeypatch.setattr(QMediaDevices, "defaultAudioInput", QAudioDevice)
    app.press("Record the session")
    assert "No microphone was found" in app.text()
    (tmp_path / "cut.m4a").write_bytes((FILES / "talk.m4a").read_bytes()[:9000])
    app.press("Import a file…")
    app.choose_file(tmp_path / "cut.m4a")
    assert "sound file is damaged" in app.text() and app.field("Type a recap")


def test_a_guided_session_learns_two_voices_and_then_needs_no_typing(ears, app, devices):
    with_consent(app)
    app.tab("Guided session")
    app.press("Start: CBT session")
    app.fill("One on each line", "Duty line")
    app.press("Save and start")
    app.press("Listen")
    devices.speak(np.concatenate([ears.say(ASKED), ears.say("Not well at all.", 1, pause=3)]))
    app.settle()
    assert app.field("What was said").value() == ASKED
    app.press("I said")
    app.press("Client said")
    devices.speak(np.concatenate([ears.say("Tell me more."), ears.say("I wake at four.", 1, 3)]))
    app.settle()
    assert [(line.role, line.text) for line in app.page.guided.conductor.working.lines] == [
        ("therapist", ASKED),
        ("client", "Not well at all."),
        ("therapist", "Tell me more."),
        ("client", "I wake at four."),
    ]
    app.tab("Brief")
    assert not devices.is_open
