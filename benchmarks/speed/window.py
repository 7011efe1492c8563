"""The window: how soon it shows, how long it ever stalls, and what the whole app weighs."""

import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import closing
from datetime import date
from pathlib import Path

from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtWidgets import QApplication, QTabWidget, QWidget

from benchmarks.speed.records import PASSPHRASE, add_long_course
from benchmarks.speed.timing import compare, seconds, watching_memory
from core.tasks.cached_toolkit import CachedToolkit
from core.tasks.toolkit import TUNED_ON, LocalToolkit
from core.vault import passphrases
from core.vault.location import Location
from core.vault.vault import Vault
from core.workflows.model_check.current_model import check_current_model
from core.workflows.samples import add_samples
from desktop import app as application
from desktop.shared.widgets.basics import Button
from desktop.shared.widgets.fields import Line
from desktop.window import Window

_SHOW = "w.show(); a.processEvents(); import os; os._exit({})"
_EMPTY = "from PySide6.QtWidgets import *; a = QApplication([]); w = QWidget(); " + _SHOW.format(0)
_OURS = (
    "import sys; from desktop import cli; from desktop.app import *; "
    "a = QApplication([]); prepare(a); w = Window(Location.default()); "
) + _SHOW.format("len({'torch', 'llama_cpp', 'transformers', 'numpy'} & {*sys.modules})")
_LINES = ("What brings you here?", "When did it last happen?", "What went through your mind?")


def start_up() -> None:
    """Times the start to the unlock screen, against an empty Qt window.

    The app's run fails if it has imported a model library.
    """
    ours, empty = (
        seconds(lambda code=code: subprocess.run([sys.executable, "-c", code], check=True), 9)
        for code in (_OURS, _EMPTY)
    )
    compare("start to the unlock screen", ours, empty, "s")


class _Heartbeat:
    """Notes the longest wait between two ticks of a fast timer, for each thing that is done."""

    def __init__(self, window: Window) -> None:
        self._window, self._last, self._doing = window, 0.0, ""
        self.stalls: dict[str, float] = {}
        self._timer = QTimer(interval=5)
        self._timer.timeout.connect(self._tick)

    def do(self, name: str, action: Callable[[], object], *, wait: bool = True) -> None:
        self._doing, self._last, loop = name, time.perf_counter(), QEventLoop()
        check = QTimer(interval=150)
        check.timeout.connect(lambda: None if wait and self._window.busy else loop.quit())
        for timer in (self._timer, check):
            timer.start()
        QTimer.singleShot(0, action)
        loop.exec()

    def _tick(self) -> None:
        now = time.perf_counter()
        self.stalls[self._doing] = max(self.stalls.get(self._doing, 0), now - self._last)
        self._last = now


def press(within: QWidget, text: str) -> None:
    next(b for b in within.findChildren(Button) if b.isVisible() and b.text() == text).click()


def _visit_tabs(heart: _Heartbeat, tabs: QTabWidget) -> None:
    for index in reversed(range(tabs.count())):
        heart.do(tabs.tabText(index), lambda index=index: tabs.setCurrentIndex(index))


def in_use() -> None:
    """Unlocks, lets the samples be read, visits every screen, practises, and cancels a long job."""
    app = QApplication([])
    application.prepare(app)
    with tempfile.TemporaryDirectory() as folder:
        location = Location(Path(folder))
        vault = Vault.create(location, PASSPHRASE, passphrases.new_recovery_key())
        with closing(vault), closing(LocalToolkit()) as toolkit:
            client_id = add_long_course(vault, CachedToolkit(toolkit))
            vault.run(add_samples, date.today())
        window = Window(location)
        window.show()
        heart = _Heartbeat(window)
        with watching_memory() as peak:
            _use(window, heart, client_id)
        heart.do("quitting", window.close)
    worst = sorted(heart.stalls.items(), key=lambda item: -item[1])[:5]
    print("longest stalls:", ", ".join(f"{name} {1000 * stall:.0f} ms" for name, stall in worst))
    print(f"peak memory, all processes: {peak[0]:.2f} GB")


def _use(window: Window, heart: _Heartbeat, client_id: str) -> None:
    heart.do("typing the passphrase", lambda: window.findChildren(Line)[0].set_value(PASSPHRASE))
    heart.do("unlocking", lambda: press(window, "Unlock"))
    workspace = window.workspace
    heart.do("opening a client", lambda: workspace.open_client(client_id))
    _visit_tabs(heart, workspace.client_page.tabs)
    heart.do("leaving a client", lambda: workspace.go_to("Caseload"))
    heart.do("Practice", lambda: workspace.go_to("Practice"))
    _visit_tabs(heart, workspace.practice.tabs)
    heart.do("starting a role-play", lambda: press(window, "Start the session"))
    for line in _LINES:
        workspace.practice.roleplay.input.set_value(line)
        heart.do("a turn", lambda: press(window, "Say it"))
    heart.do("Settings", lambda: workspace.go_to("Settings"))
    _visit_tabs(heart, workspace.settings.tabs)
    backend, progress = workspace.backend, workspace.settings.models.progress
    heart.do(
        "loading every model",
        lambda: backend.chores.run(lambda: backend.toolkit.warm_up(*TUNED_ON)),
    )
    progress.run(
        backend.installing, lambda meter: check_current_model(backend.toolkit, meter), print
    )
    for _ in range(20):
        heart.do("the model check", tuple, wait=False)
    taken = seconds(lambda: heart.do("cancelling", lambda: press(progress, "Cancel")))
    print(f"cancel: {taken:.2f} s")
