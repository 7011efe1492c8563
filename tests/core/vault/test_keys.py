import json
import os
import unicodedata
from contextlib import closing

import pytest

from core.domain.errors import Refusal
from core.vault import keys, passphrases
from core.vault.errors import InUse, TooNew, WrongSecret
from core.vault.location import Location
from core.vault.vault import Vault
from core.workflows.caseload import client_names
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


def test_a_new_passphrase_replaces_the_old_and_keeps_the_records(records, vault, location):
    records.client("Ana")
    with pytest.raises(WrongSecret):
        vault.change_passphrase("a wrong guess", "another passphrase")
    vault.change_passphrase(RECOVERY_KEY, "another passphrase")
    vault.close()
    assert not opens(location, PASSPHRASE)
    with closing(Vault.open(location, "another passphrase")) as again:
        assert [*again.run(client_names).values()] == ["Ana"]


def test_a_new_recovery_key_replaces_the_old(vault, location):
    vault.change_recovery_key(PASSPHRASE, new := passphrases.new_recovery_key())
    vault.close()
    assert opens(location, new)
    assert not opens(location, RECOVERY_KEY)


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
