import json
import os
import unicodedata
from contextlib import closing

import pytest

from core.domain.errors import Refusal
from core.text import files
from core.vault import backup_file, keys, passphrases, restoring
from core.vault.errors import Damaged, InUse, TooNew, WrongSecret
from core.vault.location import Location
from core.vault.vault import Vault
from core.workflows.caseload import client_names
from tests.support.decrypted import key_of
from tests.support.records import PASSPHRASE, RECOVERY_KEY


def opens(location, secret):
    try:
        Vault.open(location, secret).close()
    except WrongSecret:
        return False
    return True


def test_only_the_two_secrets_open_it_however_they_are_typed(location):
    assert opens(location, unicodedata.normalize("NFD", PASSPHRASE))
    assert opens(location, RECOVERY_KEY.lower().replace("-", " ").replace("o", "0"))
    assert not opens(location, PASSPHRASE.upper())


NEW_PASSPHRASE, NEW_KEY = "another passphrase", passphrases.new_recovery_key()


def test_new_secrets_replace_the_old_and_keep_the_records(records, vault, location):
    records.client("Ana")
    with pytest.raises(WrongSecret):
        vault.change_secrets("a wrong guess", NEW_PASSPHRASE, NEW_KEY)
    vault.change_secrets(RECOVERY_KEY, NEW_PASSPHRASE, NEW_KEY)
    records.client("Bo")
    vault.close()
    assert [opens(location, each) for each in (PASSPHRASE, RECOVERY_KEY, NEW_KEY)] == [0, 0, 1]
    with closing(Vault.open(location, NEW_PASSPHRASE)) as again:
        assert [*again.run(client_names).values()] == ["Ana", "Bo"]


def test_the_passphrase_can_be_kept_with_a_new_recovery_key(vault, location):
    vault.change_secrets(PASSPHRASE, None, NEW_KEY)
    vault.close()
    assert [opens(location, each) for each in (PASSPHRASE, RECOVERY_KEY, NEW_KEY)] == [1, 0, 1]


def test_an_old_secret_opens_no_copy_that_the_app_manages(managed, tmp_path):
    old_key = key_of(managed.vault.location)
    assert managed.vault.change_secrets(PASSPHRASE, NEW_PASSPHRASE, NEW_KEY) == [managed.own]
    new_key = key_of(managed.vault.location, NEW_PASSPHRASE)
    assert len(managed.copies()) == managed.count
    for copy in managed.copies():
        with backup_file.unpacked(copy, Location(tmp_path)) as unpacked:
            assert key_of(unpacked, NEW_PASSPHRASE) == new_key
            backup_file.require_opens(unpacked, new_key)
            with pytest.raises(Damaged):
                backup_file.require_opens(unpacked, old_key)


def test_a_disk_that_was_away_is_brought_up_to_date_when_it_is_back(managed, tmp_path):
    away = managed.second.rename(tmp_path / "away")
    assert managed.second in managed.vault.change_secrets(PASSPHRASE, NEW_PASSPHRASE, NEW_KEY)
    managed.vault.close()
    away.rename(managed.second)
    assert opens(managed.vault.location, NEW_PASSPHRASE)
    for backup in managed.second.iterdir():
        with pytest.raises(WrongSecret):
            restoring.restore(backup, Location(tmp_path / "new"), PASSPHRASE)


def test_a_restore_says_when_it_brings_old_secrets_back(managed):
    managed.vault.change_secrets(PASSPHRASE, NEW_PASSPHRASE, NEW_KEY)
    managed.vault.close()
    (remark,) = restoring.restore(managed.own, managed.vault.location, PASSPHRASE).remarks
    assert "only with the passphrase and recovery key that this backup had" in remark


def test_a_secret_in_a_file_is_the_one_that_is_typed(tmp_path):
    secret = "QZ$7ñxkPwa€"
    for encoding in ("utf-8", "utf-8-sig", "utf-16"):
        (tmp_path / "secret").write_text(f"{secret}\r\nignored", encoding, newline="")
        assert files.first_line(tmp_path / "secret") == secret
    (tmp_path / "secret").write_text(secret, "cp1252")
    with pytest.raises(Refusal, match="UTF-8"):
        files.first_line(tmp_path / "secret")


def test_a_vault_whose_passphrase_file_was_once_misread_still_opens(tmp_path):
    secret = "QZ$7ñxkPwa!"
    Vault.create(Location(tmp_path), secret.encode().decode("cp1252"), RECOVERY_KEY).close()
    assert opens(Location(tmp_path), secret)


def test_the_header_states_its_version_and_its_stretching(location):
    header = json.loads(location.header.read_text())
    assert header["format"] == 1
    assert header["passphrase"]["argon2id"]["memory_kib"] >= 64 * 1024


def test_a_header_from_a_newer_version_is_refused(location):
    header = keys.Header.from_bytes(location.header.read_bytes())
    location.header.write_bytes(header.model_copy(update={"format": 2}).to_bytes())
    with pytest.raises(TooNew):
        Vault.open(location, PASSPHRASE)


@pytest.mark.skipif(os.name != "posix", reason="POSIX permissions")
def test_every_file_is_the_owners_alone(empty_vault):
    modes = {
        path.stat().st_mode & 0o077 for path in [empty_vault.folder, *empty_vault.folder.rglob("*")]
    }
    assert modes == {0}


def test_a_short_passphrase_or_a_second_vault_is_refused(location, tmp_path):
    with pytest.raises(Refusal, match="at least 10"):
        Vault.create(Location(tmp_path / "new"), "short", RECOVERY_KEY)
    with pytest.raises(Refusal, match="already a vault"):
        Vault.create(location, "another passphrase", RECOVERY_KEY)
    assert opens(location, PASSPHRASE)


def test_a_second_user_is_turned_away_until_the_first_has_closed(vault, location):
    with pytest.raises(InUse):
        Vault.open(location, PASSPHRASE)
    vault.close()
    assert opens(location, PASSPHRASE)
    with pytest.raises(Refusal, match="locked"):
        vault.run(client_names)
