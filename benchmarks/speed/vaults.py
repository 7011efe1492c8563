"""Full vaults, small and large, which several parts share since they take minutes to build."""

import shutil
from collections.abc import Callable
from contextlib import closing
from datetime import date, time, timedelta
from pathlib import Path

from sqlalchemy import text

from benchmarks.speed.records import PASSPHRASE, add_long_course, copy_the_client
from core.chart.clients import identities
from core.chart.diary.agenda import week_of
from core.chart.diary.bookings import Slot, book
from core.chart.sessions.record import sessions_of
from core.documents import drafts, editing
from core.domain.document import Kind
from core.tasks.cached_toolkit import CachedToolkit
from core.tasks.toolkit import LocalToolkit
from core.vault import audit, backups, passphrases, staging
from core.vault.audit import Action
from core.vault.database import Db
from core.vault.location import Location
from core.vault.vault import Vault

FEW, MANY = 10, 1000
SHORT, LONG = 30, 300
_SESSIONS, _WEEKLY, _WEEKS_BOOKED, _LOGGED_EACH = 40, 40, 12, 50


class Vaults:
    """Builds each vault when it is first wanted, unless the folder has it from an earlier run."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder.resolve()

    def course(self, sessions: int) -> Location:
        """One client, whose sessions have been read, and each has its signed note."""
        return self._kept(f"{sessions}-sessions", lambda place: _build_course(place, sessions))

    def caseload(self, clients: int) -> Location:
        """Clients with 40 such sessions each. Up to 40 of them are booked for 12 weeks ahead."""

        def build(place: Location) -> None:
            staging.copy(self.course(_SESSIONS), place)
            with closing(Vault.open(place, PASSPHRASE)) as vault:
                vault.run(_fill_caseload, clients)

        return self._kept(f"{clients}-clients", build)

    def _kept(self, name: str, build: Callable[[Location], None]) -> Location:
        if not (folder := self._folder / name).exists():
            shutil.rmtree(draft := folder.with_suffix(".draft"), ignore_errors=True)
            draft.mkdir(parents=True)
            build(Location(draft))
            draft.rename(folder)
        location = Location(folder)
        if not location.latest_backup():  # As one in use has, so that a lock need not make it.
            with closing(Vault.open(location, PASSPHRASE)) as vault:
                backups.back_up_if_changed(vault)
        return location


def _build_course(place: Location, sessions: int) -> None:
    vault = Vault.create(place, PASSPHRASE, passphrases.new_recovery_key())
    with closing(vault), closing(LocalToolkit()) as toolkit:
        vault.run(_write_paperwork, add_long_course(vault, CachedToolkit(toolkit), sessions))


def _write_paperwork(db: Db, client_id: str) -> None:
    for session in sessions_of(db, client_id):
        editing.sign(db, drafts.start_note(db, session.id), "A name", "A role", unassessed=True)
    for kind in (Kind.CASE_FORM, Kind.THERAPY_RECORD, Kind.TREATMENT_PLAN):
        drafts.current(db, client_id, kind)


def _fill_caseload(db: Db, clients: int) -> None:
    copy_the_client(db, range(1, clients))
    # A copy's id is the first client's, a dash and its number. Their courses begin a week apart.
    weeks = "CAST(substr(client_id, 34) AS INTEGER)"
    db.execute(text(f"UPDATE session SET day = date(day, (-7 * {weeks}) || ' days')"))
    monday, everyone = week_of(date.today())[0], identities(db)
    for place, client in enumerate(everyone[:_WEEKLY]):
        slot = Slot(monday + timedelta(place % 5), time(9 + place // 5))
        book(db, client.id, slot, times=_WEEKS_BOOKED)
    for client in everyone * _LOGGED_EACH:
        audit.log(db, Action.VIEW, "brief", client.id)
