"""Takes a marker through the whole app, errors included, then erases its client.

It runs in a process of its own, so that everything that the app writes can be found afterwards.
"""

import sys
import time
from pathlib import Path

import psutil
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from core.vault.location import Location
from desktop import app as application
from desktop.window import Window
from models.store import CheckResult, TaskScore
from models.values import Speed
from tests.support.decrypted import decrypted
from tests.support.driver import Driver
from tests.support.hearing import Devices, decoded

SPOKEN = "exhausting"


class Hands:
    keyClick = staticmethod(QTest.keyClick)

    def waitUntil(self, done, timeout=5000):
        deadline = time.monotonic() + timeout / 1000
        while not done():
            assert time.monotonic() < deadline
            QTest.qWait(10)


def model_processes():
    return [
        child for child in psutil.Process().children() if "spawn_main" in " ".join(child.cmdline())
    ]


def use_every_feature(app, marker, exports):
    store = app.workspace.backend.toolkit.store
    earned = tuple(TaskScore(task, 1, 0, earned=True) for task in ("bridge", "paraphrase"))
    store.record_check(store.current_writer(), CheckResult(Speed(1, 1), earned))
    app.add_client(f"Zoë {marker}")
    app.add_recap(
        f"T: How are you?\nC: My boss {marker} thinks I'm an idiot. I can't sleep at all."
    )
    app.press("Save")
    app.key(app.field("For the record"), Qt.Key.Key_C)
    app.fill("Search, such as", marker)
    app.key(app.field("Search, such as"), Qt.Key.Key_Return)
    app.tab("Notes")
    app.fill("Private note", marker)
    app.press("Write the note")
    app.press("Copy as text")
    app.export("Export as PDF", exports / f"{marker}.pdf")
    app.menu("New", "Case form")
    app.tab("Guided session")
    app.press("Start: CBT session")
    app.fill("One on each line", "Duty line")
    app.press("Save and start")
    app.fill("What was said", f"{marker} hates me.")
    app.press("Client said")
    app.tab("Brief")
    app.export("Export as PDF", exports / "brief.pdf")
    app.menu("Record", "Export the whole record…")
    app.press("Save it unencrypted, so that anyone can read it")
    app.press("Save…")
    app.choose_file(exports / "record.json")


def speak(app, marker):
    """The marker is in the speech model's hint, as the client's name."""
    devices = Devices(pytest.MonkeyPatch())
    app.press("Details")
    app.fill("Recording", "yes")
    app.press("Save")
    app.press("New session")
    app.press("Record the session")
    devices.speak(decoded("talk.m4a"))
    app.press("Stop recording")
    app.press("Say who is who")
    app.fill("Role of Speaker 1", "Therapist")
    app.press("Save")
    assert SPOKEN in app.text()


def force_errors(app, marker, exports):
    (exports / "bad.json").write_text(f'{{"segments": "{marker}"}}')
    app.press("New session")
    app.press("Import a file…")
    app.choose_file(exports / "bad.json")
    app.fill("Type a recap", marker)
    app.press("Finish later")
    app.workspace.backend.ask(lambda db: int(marker))
    app.workspace.backend.ask(lambda db: marker).then(app.window, int)
    app.settle()


def main(marker, exports):
    application.prepare(QApplication([]))
    app = Driver(Hands(), Window(Location.default()))
    application.report_errors_to(app.window)
    app.window.show()
    app.settle()
    app.unlock()
    use_every_feature(app, marker, exports)
    speak(app, marker)
    running = model_processes()
    assert len(running) == 4
    assert not any(process.net_connections() for process in (*running, psutil.Process()))
    running[1].kill()
    force_errors(app, marker, exports)
    app.press("Lock")
    assert model_processes() == []
    assert marker.encode() in decrypted(Location.default())
    assert not any(
        SPOKEN.encode() in file.read_bytes() for file in Location.default().tapes.iterdir()
    )
    app.unlock()
    app.open_client(marker)
    app.menu("Record", "Erase…")
    app.fill("Type the client's name", f"Zoë {marker}")
    app.press("Erase")
    assert "brief.pdf" in app.field("Files").value()
    assert not any(Location.default().tapes.iterdir())
    app.quit()


if __name__ == "__main__":
    try:
        main(sys.argv[1], Path(sys.argv[2]))
    finally:
        sys.excepthook = sys.__excepthook__
