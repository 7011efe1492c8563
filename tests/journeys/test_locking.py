import re
import shutil

import pytest
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QDialog

from core.chart.sessions.record import private_note
from core.domain.errors import Refusal
from core.vault import audit, backups, unsaved
from core.vault.errors import DiskFull
from desktop.idle_watch import IdleWatch
from desktop.shared.widgets.autosave import DELAY_MS
from desktop.workspace import Workspace
from tests.support.records import PASSPHRASE, RECOVERY_KEY


def test_typing_is_saved_by_itself(app, qtbot):
    app.add_client("Zoë")
    app.add_recap("A quiet week.")
    app.tab("Notes")
    qtbot.keyClicks(app.field("Private note"), "a hunch")
    backend, session_id, seen = app.workspace.backend, app.page.sessions.list.sessions.key, []

    def stored():
        backend.ask(private_note, session_id).then(backend, seen.append)
        return "a hunch" in seen

    qtbot.waitUntil(stored, timeout=60_000)
    assert DELAY_MS < 2000


def test_locking_saves_the_work_and_leaves_nothing_behind(app, location):
    app.add_client("Zoë")
    app.add_recap("She cannot sleep.")
    app.press("Write the note")
    app.press("Copy as text")
    app.press("New session")
    app.field("Type a recap").set_value("Half a recap")
    vault = app.workspace.backend.vault
    app.window.lock()
    app.settle()
    assert app.window.findChildren(QDialog) + app.window.findChildren(Workspace) == []
    assert QGuiApplication.clipboard().text() == ""
    assert location.latest_backup()
    with pytest.raises(Refusal, match="locked"):
        vault.run(unsaved.recall, "")
    app.unlock()
    app.open_client("Zoë")
    app.press("New session")
    assert app.field("Type a recap").value() == "Half a recap"


def test_closing_the_window_keeps_the_last_keystroke(app, start):
    app.add_client("Zoë")
    app.add_recap("A quiet week.")
    app.tab("Notes")
    app.field("For next time").set_value("Ask about the move")
    app.quit()
    again = start()
    again.unlock()
    again.open_client("Zoë")
    assert "Your plan\nAsk about the move" in again.text()


@pytest.mark.parametrize(
    ("step", "ticks", "locks"),
    [
        (1, 599, False),
        (1, 600, True),
        (3600, 1, True),
        (25, 1, True),
        (-3600, 599, False),
        (-3600, 600, True),
    ],
)
def test_the_watch_is_due_when_idle_or_after_sleep(qapp, step, ticks, locks):
    now, due = [0], []
    watch = IdleWatch(qapp, lambda: now[0])
    watch.due.connect(lambda: due.append(True))
    for _ in range(ticks):
        now[0] += step
        watch.tick()
    watch.deleteLater()
    assert bool(due) == locks


def test_the_window_locks_when_the_watch_is_due(app):
    app.workspace.idle.due.emit()
    app.settle()
    assert "Locked while you were away" in app.text()


def test_a_second_window_is_turned_away_politely(app, start):
    second = start()
    second.unlock()
    assert "open in another Thoughtline window" in second.text()


def test_the_recovery_key_leads_to_a_new_passphrase(start, location):
    app = start()
    app.unlock("a wrong guess")
    assert "neither the passphrase" in app.text()
    app.unlock(RECOVERY_KEY)
    for field in ("New passphrase", "The same again"):
        app.fill(field, "a whole new phrase")
    app.fill("Type the new key", re.search(r"(\w{4}-){7}\w{4}", app.text())[0])
    app.press("Change")
    assert "open nothing" in app.text()
    app.press("Close")
    app.press("Lock")
    app.unlock("a whole new phrase")
    app.press("Settings")
    app.tab("Security")
    assert "recovery key" in app.text()


def test_a_damaged_vault_offers_the_last_good_backup(app, location):
    app.add_client("Zoë")
    app.press("Lock")
    location.database.write_bytes(location.database.read_bytes()[:-5000])
    app.unlock()
    assert "damaged" in app.text()
    app.fill("Its passphrase", PASSPHRASE)
    app.press("Restore")
    assert "Zoë" in app.text()
    assert len([*location.replaced.glob("*/records.db")]) == 1


def test_quitting_waits_to_tell_of_a_failed_backup(app, monkeypatch):
    def fail(_):
        raise Refusal("The drive is not there.")

    monkeypatch.setattr(backups, "back_up_if_changed", fail)
    app.quit()
    assert "The drive is not there." in app.text()
    app.quit()
    assert not app.window.isVisible()


def test_a_vault_on_a_disk_that_is_away_is_not_taken_for_a_first_run(app, start, home, tmp_path):
    app.quit()
    shutil.move(home, tmp_path / "away")
    again = start()
    assert "plug that in" in again.text()
    shutil.move(tmp_path / "away", home)
    again.press("Look again")
    again.unlock()
    assert again.workspace


def test_a_full_disk_at_unlock_offers_no_restore(app, monkeypatch):
    def fail(*_):
        raise DiskFull

    app.press("Lock")
    monkeypatch.setattr(audit, "log", fail)
    app.unlock()
    assert ("disk is full" in app.text(), app.front) == (True, app.window)


def test_a_secret_that_was_changed_without_a_new_key_is_asked_for_again(app):
    app.workspace.backend.ask(audit.log, audit.Action.CHANGE, "passphrase")
    app.press("Lock")
    app.unlock()
    assert "encrypted again" in app.text()
