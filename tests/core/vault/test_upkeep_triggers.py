import random
from contextlib import suppress

import pytest
from sqlmodel import select

from core.chart.diary.bookings import Slot, book, reschedule
from core.chart.sessions.corrections import correct_session
from core.documents import drafts, editing
from core.domain.errors import Refusal
from core.vault.tables import STANDS, Booking, Document, Session
from core.workflows.session_removal import delete_session, move_session
from tests.support.records import days_ago, turns


def require_true_flags(db):
    sessions = db.exec(select(Session)).all()
    noted = {(note.session_id, note.client_id) for note in db.exec(select(Document).where(STANDS))}
    held = {(each.client_id, each.day) for each in sessions if not each.contact}
    assert all(each.noted == ((each.id, each.client_id) in noted) for each in sessions)
    for each in db.exec(select(Booking)):
        assert each.recorded == ((each.client_id, each.day) in held)


@pytest.mark.parametrize("seed", range(3))
def test_the_flags_behind_the_due_list_follow_any_run_of_changes(records, vault, seed):
    chance, run, said = random.Random(seed), vault.run, turns("A quiet week.")
    clients = [records.client(name, suggestions=False) for name in ("Ann Lee", "Bo Khan")]

    def some(table):
        return chance.choice(run(lambda db: db.exec(select(table.id)).all()) or ["none"])

    def day():
        return days_ago(chance.randrange(3))

    changes = [
        lambda: records.session(chance.choice(clients), "Calm.", chance.randrange(3), again=True),
        lambda: run(book, chance.choice(clients), Slot(day())),
        lambda: run(reschedule, some(Booking), Slot(day())),
        lambda: run(drafts.start_note, some(Session)),
        lambda: run(editing.sign, some(Document), "A name", "A role", unassessed=True),
        lambda: run(editing.retract, some(Document), "Misfiled", "A name", "A role"),
        lambda: run(editing.delete_draft, some(Document)),
        lambda: run(move_session, some(Session), chance.choice(clients)),
        lambda: run(correct_session, some(Session), day(), said, kind=chance.choice(["", "phone"])),
        lambda: run(delete_session, some(Session)),
    ]
    for change in chance.choices(changes, [3, 2, 1, 3, 2, 1, 1, 1, 1, 1], k=70):
        with suppress(Refusal):
            change()
        run(require_true_flags)
