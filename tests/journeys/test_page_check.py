import threading

from core.vault.pages import Stretch
from tests.support.large_vault import damage_late_page, enlarge
from tests.support.records import PASSPHRASE


def test_damage_that_is_found_after_unlocking_is_told_and_leads_to_the_backup(app, location):
    app.add_client("Zoë")
    app.press("Lock")
    enlarge(location)
    app.unlock()
    assert "damaged" not in app.text()
    app.press("Lock")
    good = location.latest_backup()
    damage_late_page(location)
    app.unlock()
    assert "The vault is damaged" in app.text() and str(good) in app.text()
    app.press("Lock now")
    assert location.latest_backup() == good
    app.fill("Its passphrase", PASSPHRASE)
    app.press("Restore")
    assert "Zoë" in app.text()


def test_neither_the_caseload_nor_a_lock_waits_for_the_check(app, location, qtbot, monkeypatch):
    app.add_client("Zoë")
    app.press("Lock")
    enlarge(location)
    begun, go_on = threading.Event(), threading.Event()

    def held_up(stretch):
        if stretch.first > 1:
            begun.set()
            go_on.wait()

    monkeypatch.setattr(Stretch, "require_intact", held_up)
    try:
        app.fill("Passphrase or recovery key", PASSPHRASE)
        app.button("Unlock").click()
        qtbot.waitUntil(lambda: begun.is_set() and "Zoë" in app.text(), timeout=60_000)
        app.press("Lock")
        assert "Your records are locked" in app.text()
    finally:
        go_on.set()
