from contextlib import closing
from datetime import datetime, timedelta

import pytest

from core.domain.errors import Refusal
from core.vault import backups, settings
from core.vault.backup_file import BadBackup
from core.vault.errors import Damaged, InUse, WrongSecret
from core.vault.location import Location, dated_backups, stamp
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
    assert backups.restore(backup, Location(tmp_path / "new"), secret) is None
    assert names_in(Location(tmp_path / "new")) == ["Ana Reyes"]


def test_a_restore_sets_the_current_vault_aside(backup, records, vault, location):
    records.client("Bo")
    with pytest.raises(InUse):
        backups.restore(backup, location, PASSPHRASE)
    vault.close()
    kept = backups.restore(backup, location, PASSPHRASE)
    assert names_in(location) == ["Ana Reyes"]
    assert names_in(Location(kept)) == ["Ana Reyes", "Bo"]


def test_a_bad_backup_or_secret_leaves_the_vault_alone(backup, vault, location):
    vault.close()
    before, whole = location.database.read_bytes(), backup.read_bytes()
    with pytest.raises(WrongSecret):
        backups.restore(backup, location, "a wrong guess")
    for damaged in (b"", whole[:-200], whole[:9000] + b"\0\1" + whole[9002:]):
        backup.write_bytes(damaged)
        with pytest.raises(BadBackup):
            backups.restore(backup, location, PASSPHRASE)
    assert location.database.read_bytes() == before
    assert not location.replaced.exists()


def test_a_backup_cannot_overwrite_the_vault(vault, location):
    with pytest.raises(Refusal, match="own files"):
        backups.back_up(vault, location.database)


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
    for hours in range(0, 24 * 500, 12):
        (tmp_path / f"auto-a-{stamp(last - timedelta(hours=hours))}.thoughtline").touch()
    (other := tmp_path / "auto-b-2020-01-01-000000.thoughtline").touch()
    backups.thin(tmp_path, "auto-a")
    ages = sorted({(last - made).days for made in dated_backups(tmp_path, "auto-a").values()})
    assert ages[:10] == [0, 1, 2, 3, 4, 5, 6, 11, 18, 25]
    assert ages[10:] == [31, 61, 92, 122, 153, 184, 214, 245, 275, 306, 334]
    assert other.exists()
