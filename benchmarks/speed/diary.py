"""The diary and the due list, through the window, in a small vault and a large one.

Every client has had 40 weekly sessions, each with its appointment and signed note. Their courses
begin a week apart, so that no week holds more than 40. Both vaults are timed with all of that
settled, and again once every tenth client has one of each thing that can be due.
"""

import tempfile
from collections.abc import Callable, Sequence
from contextlib import closing
from datetime import date, time, timedelta
from functools import partial
from operator import methodcaller
from pathlib import Path
from statistics import median

from PySide6.QtCore import QEventLoop
from PySide6.QtWidgets import QApplication
from sqlalchemy import text
from sqlmodel import col, select

import assets
from benchmarks.speed.records import PASSPHRASE, copy_the_client
from benchmarks.speed.timing import compare, seconds
from benchmarks.speed.window import press
from core.chart.clients import Details, add_client, identities
from core.chart.diary.agenda import week_of
from core.chart.diary.bookings import Slot, book
from core.chart.risks.items import open_item
from core.chart.sessions.record import add_session
from core.documents import drafts, editing
from core.domain.turns import Turn
from core.text.transcripts.reading import read_text
from core.vault import passphrases
from core.vault.database import Db, fetch
from core.vault.location import Location
from core.vault.tables import Client, Cosignature, Document
from core.vault.vault import Vault
from desktop import app as application
from desktop.shared.widgets.fields import Line
from desktop.window import Window
from desktop.workspace import Workspace

_SESSIONS, _WEEKLY, _FEW, _MANY, _TIMES = 40, 40, 10, 1000, 31
_MONDAY = week_of(date.today())[0]
Step = Callable[[Workspace], object]


def _turns() -> Sequence[Turn]:
    return read_text(assets.toml("samples", "gordon_pettifer.toml")["sessions"][0]["text"]).turns


def _write_up(db: Db, client_id: str, day: date) -> None:
    session_id = add_session(db, client_id, day, _turns(), again=True)
    editing.sign(db, drafts.start_note(db, session_id), "A name", "A role", unassessed=True)


def _fill(db: Db, clients: int) -> None:
    client_id = add_client(db, Details("A client (fictional)", suggestions=False))
    first = Slot(_MONDAY - timedelta(weeks=_SESSIONS), time(10))
    for day in book(db, client_id, first, times=_SESSIONS).values():
        _write_up(db, client_id, day)
    db.flush()
    copy_the_client(db, range(1, clients))
    # A copy's id is the first client's, a dash and its number.
    weeks = f"CAST(substr(client_id, {len(client_id) + 2}) AS INTEGER)"
    for table in ("booking", "session"):
        db.execute(text(f"UPDATE {table} SET day = date(day, (-7 * {weeks}) || ' days')"))
    for place, client in enumerate(identities(db)[:_WEEKLY]):
        slot = Slot(_MONDAY + timedelta(place % 5), time(9 + place // 5))
        book(db, client.id, slot)
        if slot.day <= date.today():
            _write_up(db, client.id, slot.day)


def _fall_behind(db: Db) -> None:
    for place, client in enumerate(identities(db)[::10]):
        day = _MONDAY - timedelta(weeks=place, days=1)
        open_item(db, client.id, "suicide", "Passing thoughts.", day=day)
        fetch(db, Client, client.id).review_on = day
        book(db, client.id, Slot(day), is_call=True)
        book(db, client.id, Slot(day))
        signed = col(Document.client_id) == client.id
        note = db.exec(select(Document).where(signed).limit(1)).one()
        word = {"approved": False, "comments": "Say more.", "signature": note.signature}
        db.add(Cosignature(client_id=client.id, document_id=note.id, **word))
        for is_drafted in (False, True):
            session_id = add_session(db, client.id, day - timedelta(1), _turns(), again=True)
            if is_drafted:
                drafts.start_note(db, session_id)


def _unlocked(folder: Path, clients: int) -> Window:
    location = Location(folder)
    with closing(Vault.create(location, PASSPHRASE, passphrases.new_recovery_key())) as vault:
        vault.run(_fill, clients)
    window = Window(location)
    window.resize(1366, 768)
    window.show()
    window.findChildren(Line)[0].set_value(PASSPHRASE)
    _finish(window, lambda _: press(window, "Unlock"))
    return window


def _finish(window: Window, step: Step) -> None:
    """Takes the step, and waits until its result has been painted."""
    step(window.workspace)
    while window.busy:
        QApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
    QApplication.processEvents()


def _compare(measure: str, windows: list[Window], before: Step, step: Step) -> None:
    """Times the windows in turn, so that a busy moment on the machine slows both."""
    taken: list[list[float]] = [[] for _ in windows]
    for _ in range(_TIMES):
        for window, times in zip(windows, taken, strict=True):
            _finish(window, before)
            times.append(1000 * seconds(partial(_finish, window, step)))
    compare(f"{measure}, {_MANY} clients and {_FEW}", *map(median, taken), "ms")


def at_scale() -> None:
    application.prepare(QApplication([]))
    away, there = (methodcaller("go_to", title) for title in ("Caseload", "Diary"))
    works: dict[str, tuple[Step, Step]] = {
        "opening the Diary": (away, there),
        "the week alone": (there, lambda workspace: workspace.diary.load_week()),
        "the due list alone": (there, lambda workspace: workspace.diary.due.refresh()),
    }
    with tempfile.TemporaryDirectory() as folder:
        windows = [_unlocked(Path(folder, str(count)), count) for count in (_MANY, _FEW)]
        for name, steps in works.items():
            _compare(f"{name}, nothing due", windows, *steps)
        for window in windows:
            window.workspace.backend.vault.run(_fall_behind)
        for name, steps in works.items():
            _compare(f"{name}, much due", windows, *steps)
        for window in windows:
            window.close()
            _finish(window, lambda _: None)
