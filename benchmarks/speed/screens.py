"""Unlocking, and every screen that needs no model, in small vaults and large ones."""

import gc
import os
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from statistics import median

from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtWidgets import QApplication, QDialog, QTabWidget

from benchmarks.speed.records import PASSPHRASE
from benchmarks.speed.timing import compare, seconds
from benchmarks.speed.vaults import FEW, LONG, MANY, SHORT, Vaults
from benchmarks.speed.window import press
from core.chart.clients import identities
from core.vault.location import Location
from desktop import app as application
from desktop.shared.widgets.basics import MenuButton
from desktop.shared.widgets.fields import Line
from desktop.shared.widgets.lists import Table
from desktop.window import Window

_UNLOCKS, _SCROLLS = 5, 8
Steps = Iterator[tuple[str, Callable[[], object]]]


@dataclass
class _Step:
    """In seconds. A stall is the longest wait between two ticks of a fast timer."""

    elapsed: float = 0
    processor: float = 0
    stall: float = 0
    # What the window's thread worked within a stall, with the garbage collections in any other,
    # which hold it up. Other programs do not swell this.
    own_stall: float = 0


class _Collections:
    """Adds up the processor time of the garbage collections that other threads make."""

    taken = _noted = 0.0

    @classmethod
    def note(cls, phase: str, _: object) -> None:
        if threading.current_thread() is not threading.main_thread():
            before, cls._noted = cls._noted, time.thread_time()
            cls.taken += cls._noted - before if phase == "stop" else 0


def _own_time() -> float:
    return time.thread_time() + _Collections.taken


def unlocking(vaults: Vaults) -> None:
    """From the press of Unlock until the caseload is shown, and then a lock during the check."""
    places = [vaults.caseload(MANY), vaults.caseload(FEW)]
    with _app_without_models():
        runs = [[_unlock_and_lock(place) for place in places] for _ in range(_UNLOCKS)]
    for column, name in enumerate(("unlocking", "locking at once")):
        for clock in ("elapsed", "processor"):
            many, few = (median(getattr(run[n][column], clock) for run in runs) for n in (0, 1))
            compare(f"{name}, {clock}, {MANY} clients and {FEW}", many, few, "s")


def _unlock_and_lock(place: Location) -> tuple[_Step, _Step]:
    window = _at_the_unlock_screen(place)

    def has_rows() -> bool:
        return bool(window.workspace and window.workspace.caseload.table.rowCount())

    return _take(partial(press, window, "Unlock"), has_rows), _close(window)


def every_screen(vaults: Vaults) -> None:
    """Each step's time in the large vault against the small, and its stall in the large."""
    rounds = {
        f"{MANY} clients and {FEW}": (_of_a_caseload, vaults.caseload(MANY), vaults.caseload(FEW)),
        f"{LONG} sessions and {SHORT}": (_of_a_client, vaults.course(LONG), vaults.course(SHORT)),
    }
    with _app_without_models():
        for title, (steps, *places) in rounds.items():
            # The large goes first, so that it is the one to meet whatever is loaded only once.
            large, small = (_visit(place, steps) for place in places)
            print(f"{title}, in ms: elapsed, processor, longest stall, and the window's part in it")
            for name, step in large.items():
                print(
                    f"  {name:32}{1000 * step.elapsed:7.0f} /{1000 * small[name].elapsed:5.0f}"
                    f"{1000 * step.processor:7.0f} /{1000 * small[name].processor:5.0f}"
                    f"{1000 * step.stall:7.0f}{1000 * step.own_stall:7.0f}",
                    flush=True,
                )


def _visit(place: Location, steps: Callable[[Window], Steps]) -> dict[str, _Step]:
    window = _at_the_unlock_screen(place)
    taken = {"unlocking, with the whole check": _settle(window, partial(press, window, "Unlock"))}
    for name, action in steps(window):
        taken[name] = _settle(window, action)
        for dialog in window.findChildren(QDialog):
            _settle(window, dialog.reject)
    return taken | {"locking": _close(window)}


def _of_a_caseload(window: Window) -> Steps:
    workspace = window.workspace
    yield "searching the caseload", partial(workspace.caseload.search.insert, "fictional")
    yield from _scrolling("the caseload", workspace.caseload.table)
    yield "Outcomes", partial(press, window, "Outcomes")
    yield from _scrolling("Outcomes", workspace.outcomes.table)
    yield "the PDF of Outcomes", partial(press, window, "Export PDF…")
    yield "Diary", partial(workspace.go_to, "Diary")
    yield "next week", partial(press, window, "›")
    yield "the form that books", partial(press, window, "Book")
    for title in ("Practice", "Settings"):
        yield title, partial(workspace.go_to, title)
        yield from _tabs(getattr(workspace, title.lower()).tabs)
    yield "back to the caseload", partial(workspace.go_to, "Caseload")
    yield from _of_a_client(window)


def _of_a_client(window: Window) -> Steps:
    workspace = window.workspace
    client_id = workspace.backend.vault.run(identities)[0].id
    yield "Brief", partial(workspace.open_client, client_id)
    page = workspace.client_page
    yield from _tabs(page.tabs)
    page.tabs.go_to("Documents")
    documents = page.documents.list
    for name, row in {"the therapy record": 1, "a signed note": documents.count() - 1}.items():
        yield name, partial(documents.setCurrentRow, row)
    yield "Details", partial(press, window, "Details")
    yield "the course summary", partial(_choose, window, "course summary")
    yield "the write-up", partial(press, window, "New session")


def _tabs(tabs: QTabWidget) -> Steps:
    for index in range(1, tabs.count()):
        yield tabs.tabText(index), partial(tabs.setCurrentIndex, index)


def _scrolling(name: str, table: Table) -> Steps:
    for number in range(1, _SCROLLS + 1):
        yield f"scrolling {name}, {number}", table.scrollToBottom


def _choose(window: Window, words: str) -> None:
    menus = (button.menu() for button in window.findChildren(MenuButton) if button.isVisible())
    next(a for menu in menus for a in menu.actions() if words in a.text().lower()).trigger()


@contextmanager
def _app_without_models() -> Iterator[None]:
    """With no model to read anything, the vaults stay as they were built."""
    application.prepare(QApplication([]))
    gc.callbacks.append(_Collections.note)
    with tempfile.TemporaryDirectory() as folder:
        os.environ["THOUGHTLINE_HOME"] = folder
        yield


def _at_the_unlock_screen(place: Location) -> Window:
    window = Window(place)
    window.resize(1366, 768)
    window.show()
    # The rest of the app loads while the passphrase is being typed.
    typed = time.perf_counter() + 0.3
    _take(tuple, lambda: time.perf_counter() > typed and not window.busy)
    window.findChildren(Line)[0].set_value(PASSPHRASE)
    return window


def _close(window: Window) -> _Step:
    locking = _settle(window, window.lock)
    window.close()
    window.deleteLater()
    return locking


def _settle(window: Window, action: Callable[[], object]) -> _Step:
    def is_done() -> bool:
        return not (window.busy or any(t.isActive() for t in window.findChildren(QTimer, "pause")))

    return _take(action, is_done)


def _take(action: Callable[[], object], is_done: Callable[[], bool]) -> _Step:
    """Times the action until it has been done for a few ticks, which lets it be painted."""
    step, loop, timer = _Step(), QEventLoop(), QTimer(interval=2)
    last, quiet_ticks = (time.perf_counter(), _own_time()), 0

    def tick() -> None:
        nonlocal last, quiet_ticks
        now = time.perf_counter(), _own_time()
        step.stall = max(step.stall, now[0] - last[0])
        step.own_stall = max(step.own_stall, now[1] - last[1])
        last, quiet_ticks = now, quiet_ticks + 1 if is_done() else 0
        if quiet_ticks == 3:
            loop.quit()

    timer.timeout.connect(tick)
    timer.start()
    started = time.process_time()
    step.elapsed = seconds(lambda: (action(), loop.exec()))
    step.processor = time.process_time() - started
    timer.stop()
    return step
