"""The Outcomes screen, from the press of its button until its figures are painted."""

import tempfile
import time
from contextlib import closing
from datetime import date, timedelta
from pathlib import Path
from random import Random
from statistics import median

from PySide6.QtCore import QEvent, QEventLoop, QObject, QTimer
from PySide6.QtWidgets import QApplication

from benchmarks.speed.records import PASSPHRASE
from benchmarks.speed.timing import compare
from core.domain.ids import new_id
from core.domain.instruments import INSTRUMENTS
from core.domain.vocabulary import ENDINGS, BookingState, Coverage
from core.vault import passphrases
from core.vault.database import Db
from core.vault.location import Location
from core.vault.tables import Booking, Client, Measure, Session
from core.vault.vault import Vault
from desktop import app as application
from desktop.outcomes.figures import Bar
from desktop.shared.widgets.basics import Button
from desktop.shared.widgets.fields import Line
from desktop.window import Window

_FEW, _MANY, _SESSIONS, _UNLOCKS, _REOPENINGS = 10, 1000, 40, 7, 5


def opening() -> None:
    """Times the first opening after an unlock, and later ones. The two vaults take turns."""
    application.prepare(QApplication([]))
    times: dict[int, list[list[float]]] = {_MANY: [], _FEW: []}
    with tempfile.TemporaryDirectory() as folder:
        places = {count: Location(Path(folder, str(count))) for count in times}
        for count, place in places.items():
            with closing(Vault.create(place, PASSPHRASE, passphrases.new_recovery_key())) as vault:
                vault.run(_add_clients, count)
        for _ in range(_UNLOCKS):
            for count, place in places.items():
                times[count].append(_unlock_and_open(place, count))
    for name, part in {"first opening": slice(1), "later openings": slice(1, None)}.items():
        many, few = (median(t for run in runs for t in run[part]) for runs in times.values())
        compare(f"outcomes, {name}, {_MANY} clients and {_FEW}", 1000 * many, 1000 * few, "ms")


def _add_clients(db: Db, count: int) -> None:
    """Each has 40 sessions, 2 cancellations, and 10 scores on each of two questionnaires."""
    chance, today = Random(0), date.today()
    for _ in range(count):
        ending = chance.choice(["", *ENDINGS])
        client = Client(
            name=f"Client {chance.random():.6f} (fictional)",
            suggestions=False,
            suggestions_decided_on=today,
            ending=ending,
            ended_on=today if ending else None,
        )
        db.add(client)
        db.flush()
        days = [today - timedelta(weeks=week) for week in range(_SESSIONS + 2, 0, -1)]
        rows = {
            Booking: [{"day": day, "state": BookingState.CANCELLED} for day in days[_SESSIONS:]],
            Session: [
                {
                    "day": day,
                    "missed": chance.random() < 0.1,
                    "fingerprint": "",
                    "coverage": Coverage.WHOLE,
                }
                for day in days[:_SESSIONS]
            ],
            Measure: [
                {
                    "day": day,
                    "instrument": key,
                    "items": (None,) * len(INSTRUMENTS[key].items),
                    "total": chance.randint(0, INSTRUMENTS[key].highest),
                    "prorated": False,
                }
                for day in days[:_SESSIONS:4]
                for key in ("phq9", "gad7")
            ],
        }
        for table, own in rows.items():
            db.bulk_insert_mappings(
                table, [{"id": new_id(), "client_id": client.id} | r for r in own]
            )


def _unlock_and_open(place: Location, count: int) -> list[float]:
    window = Window(place)
    window.resize(1366, 768)
    window.show()
    _rest(window)
    window.findChildren(Line)[0].set_value(PASSPHRASE)
    _button(window, "Unlock").click()
    taken = []
    for _ in range(1 + _REOPENINGS):
        _rest(window)
        taken.append(_open(window, count))
        window.workspace.go_to("Caseload")
    window.close()
    _rest(window)
    window.deleteLater()
    return taken


def _open(window: Window, count: int) -> float:
    """Seconds until the answer to this press has been laid out and painted, rows and all."""
    button, started = _button(window, "Outcomes"), time.perf_counter()
    button.click()
    while window.busy:
        QApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
    # Showing and laying out the new cards each ask for another turn, and painting comes last.
    for _ in range(3):
        QApplication.processEvents()
    taken = time.perf_counter() - started
    screen = window.workspace.outcomes
    assert screen.shown.clients == count and screen.table.rowCount()
    assert any(bar.isVisible() for bar in screen.findChildren(Bar))
    assert not _is_still_painting(window)
    return taken


def _is_still_painting(window: Window) -> bool:
    class Watch(QObject):
        painted = False

        def eventFilter(self, watched: QObject, event: QEvent) -> bool:
            self.painted |= event.type() == QEvent.Type.UpdateRequest
            return False

    window.installEventFilter(watch := Watch())
    _rest(window)
    window.removeEventFilter(watch)
    return watch.painted


def _button(window: Window, text: str) -> Button:
    return next(b for b in window.findChildren(Button) if b.isVisible() and b.text() == text)


def _rest(window: Window) -> None:
    loop, check = QEventLoop(), QTimer(interval=60)
    check.timeout.connect(lambda: None if window.busy else loop.quit())
    check.start()
    loop.exec()
