import os
from contextlib import closing
from datetime import datetime, timedelta

import pytest

from core.domain.errors import Refusal
from core.vault import audit, backups, restoring, settings
from core.vault.backup_file import BadBackup
from core.vault.backup_names import BackupName, backups_in
from core.vault.errors import Damaged, InUse, WrongSecret
from core.vault.location import Location
from core.vault.vault import Vault
from core.workflows.caseload import client_names
from tests.support.records import PASSPHRASE, RECOVERY_KEY


def names_in(location):
    with closing(Vault.open(location, PASSPHRASE)) as vault:
        return sorted(vault.run(client_names).values())


@pytest.fixture
def backup(records, vault, tmp_path):
    records.client("Ana Reyes")
    backups.back_up(vault, tmp_path / "one.thoughtline")
    return tmp_path / "one.thoughtline"


@pytest.mark.parametrize("secret", [PASSPHRASE, RECOVERY_KEY])
def test_one_encrypted_file_restores_on_a_new_machine(backup, tmp_path, secret):
    assert b"Reyes" not in backup.read_bytes()
    assert restoring.restore(backup, Location(tmp_path / "new"), secret).set_aside is None
    assert names_in(Location(tmp_path / "new")) == ["Ana Reyes"]


def test_a_restore_sets_the_current_vault_aside(backup, records, vault, location):
    records.client("Bo")
    with pytest.raises(InUse):
        restoring.restore(backup, location, PASSPHRASE)
    vault.close()
    kept = restoring.restore(backup, location, PASSPHRASE).set_aside
    assert names_in(location) == ["Ana Reyes"]
    assert names_in(Location(kept)) == ["Ana Reyes", "Bo"]
    restoring.restore(kept / "records.db", location, PASSPHRASE)
    assert names_in(location) == ["Ana Reyes", "Bo"]


def test_a_bad_backup_or_secret_leaves_the_vault_alone(backup, vault, location):
    vault.close()
    before, whole = location.database.read_bytes(), backup.read_bytes()
    with pytest.raises(WrongSecret):
        restoring.restore(backup, location, "a wrong guess")
    for damaged in (b"", whole[:-200], whole[:9000] + b"\0\1" + whole[9002:]):
        backup.write_bytes(damaged)
        with pytest.raises(BadBackup):
            restoring.restore(backup, location, PASSPHRASE)
    assert location.database.read_bytes() == before
    assert not location.replaced.exists()


def test_a_backup_replaces_no_file_unless_told_to_and_never_a_vault(
    vault, location, backup, empty_vault
):
    with pytest.raises(Refusal, match="--force"):
        backups.back_up(vault, backup)
    backups.back_up(vault, backup, force=True)
    backups.back_up_if_changed(vault)
    for file in (location.database, empty_vault.header, location.latest_backup()):
        with pytest.raises(Refusal, match=r"own files|automatic backup"):
            backups.back_up(vault, file, force=True)


def test_the_users_own_folders_beside_the_vault_are_left_alone(vault, location, backup):
    mine = [location.folder / name / "mine.txt" for name in ("unpacked", "backups", "replaced")]
    for file in mine:
        file.parent.mkdir(exist_ok=True)
        file.write_text("mine")
    backups.back_up_if_changed(vault)
    vault.change_secrets(PASSPHRASE, None, RECOVERY_KEY)
    vault.close()
    restoring.restore(backup, location, PASSPHRASE)
    assert all(file.read_text() == "mine" for file in mine)
    assert not location.scratch.exists()


@pytest.mark.skipif(os.name != "posix", reason="needs tzset")
def test_the_newest_backup_survives_a_journey_west(records, vault, location, zone, tmp_path):
    for name, place in zip("ABCD", ["EAST-12"] * 3 + ["WEST+11"], strict=True):
        zone(place)
        records.client(name)
        backups.back_up_if_changed(vault)
    restoring.restore(location.latest_backup(), Location(tmp_path / "new"), PASSPHRASE)
    assert names_in(Location(tmp_path / "new")) == [*"ABCD"]


def test_the_backups_from_before_a_restore_are_not_thinned(backup, records, vault, location):
    records.client("Bo")
    backups.back_up_if_changed(vault)
    newest = location.latest_backup()
    vault.close()
    restoring.restore(backup, location, PASSPHRASE)
    with closing(Vault.open(location, PASSPHRASE)) as restored:
        for minutes in range(2, 7):
            restored.run(settings.change, lock_after_minutes=minutes)
            backups.back_up_if_changed(restored)
        assert "restore" in {entry.action for entry in restored.run(audit.recent, 50)}
    assert newest.exists()
    assert len(backups_in(location.backups)) == 4


def test_a_vault_damaged_while_open_does_not_replace_a_good_backup(backup, vault, location):
    good = backup.read_bytes()
    with location.database.open("r+b") as database:
        database.seek(-5000, 2)
        database.write(b"damage")
    with pytest.raises(Damaged):
        vault.write_backup(backup)
    assert backup.read_bytes() == good


def test_the_automatic_backup_follows_changes_to_both_folders(vault, location, tmp_path):
    (second := tmp_path / "second").mkdir()
    vault.run(settings.change, backup_folder=str(second))
    backups.back_up_if_changed(vault)
    (made,) = second.iterdir()
    assert location.latest_backup().name == made.name
    made.unlink()
    backups.back_up_if_changed(vault)
    assert not any(second.iterdir())


def test_a_second_folder_that_is_away_is_reported(vault, location, tmp_path):
    vault.run(settings.change, backup_folder=str(tmp_path / "unplugged"))
    with pytest.raises(Refusal, match="this disk only"):
        backups.back_up_if_changed(vault)
    assert location.latest_backup()


def test_thinning_keeps_days_then_weeks_then_months_and_only_touches_its_own(tmp_path):
    last = datetime(2026, 12, 31, 18)
    for number, hours in enumerate(reversed(range(0, 24 * 500, 12))):
        name = BackupName("auto", "aaaaaaaa", "", number, last - timedelta(hours=hours))
        (tmp_path / str(name)).touch()
    (other := tmp_path / "auto-bbbbbbbb-2020-01-01-000000.thoughtline").touch()
    backups.thin(tmp_path, "aaaaaaaa", "")
    ages = sorted({(last - n.made).days for n in backups_in(tmp_path).values() if n.tag[0] == "a"})
    assert ages[:10] == [0, 1, 2, 3, 4, 5, 6, 11, 18, 25]
    assert ages[10:] == [31, 61, 92, 122, 153, 184, 214, 245, 275, 306, 334]
    assert other.exists()
