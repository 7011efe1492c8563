from contextlib import closing

import pytest
from alembic.script import ScriptDirectory

from core.chart.clients import Details, add_client
from core.vault import backups, pages, schema
from core.vault.errors import Damaged
from core.vault.vault import Vault
from tests.support.crashes import with_next_migration
from tests.support.large_vault import damage_late_page, enlarge
from tests.support.records import PASSPHRASE


def check_the_rest(vault, between=tuple):
    page = vault.unchecked_from
    while page:
        stretch = vault.read_stretch(page)
        between()
        stretch.require_intact()
        page = stretch.following


@pytest.fixture
def large(location):
    enlarge(location)
    return location


def test_a_small_vault_is_checked_whole_as_it_opens(vault):
    assert vault.unchecked_from is None


def test_saves_and_a_new_key_during_the_check_are_not_taken_for_damage(large):
    with closing(Vault.open(large, PASSPHRASE)) as vault:
        changes = [
            lambda: vault.run(add_client, Details("Ana", True)),
            lambda: vault.change_secrets(PASSPHRASE, None, "KEY"),
        ]
        check_the_rest(vault, lambda: changes and changes.pop()())
    assert not changes


def test_late_damage_is_found_after_opening_and_reaches_no_backup(large):
    with closing(Vault.open(large, PASSPHRASE)) as vault:
        backups.back_up_if_changed(vault)
    good = {file: file.read_bytes() for file in large.backups.iterdir()}
    damage_late_page(large)
    with closing(Vault.open(large, PASSPHRASE)) as vault:
        vault.run(add_client, Details("Ana", True))
        for check in (backups.back_up_if_changed, check_the_rest, Vault.verify):
            with pytest.raises(Damaged):
                check(vault)
    assert {file: file.read_bytes() for file in large.backups.iterdir()} == good


def test_a_vault_with_late_damage_is_not_upgraded(large, tmp_path, monkeypatch):
    damage_late_page(large)
    before = large.database.read_bytes()
    monkeypatch.setattr(schema, "MIGRATIONS", with_next_migration(tmp_path))
    with pytest.raises(Damaged):
        Vault.open(large, PASSPHRASE)
    assert (large.database.read_bytes() == before, large.latest_backup()) == (True, None)


@pytest.mark.parametrize("lost", [1, pages.PAGE_BYTES])
def test_a_large_vault_that_was_cut_short_does_not_open(large, lost):
    large.database.write_bytes(large.database.read_bytes()[:-lost])
    with pytest.raises(Damaged):
        Vault.open(large, PASSPHRASE)


def test_only_the_page_that_sqlite_never_writes_may_be_blank():
    blank = bytes(pages.PAGE_BYTES)
    pages.Stretch(pages.LOCK_PAGE, blank, b"key").require_intact()
    with pytest.raises(Damaged):
        pages.Stretch(pages.LOCK_PAGE + 1, blank, b"key").require_intact()


def test_each_migration_is_named_for_its_revision_and_in_order():
    revisions = [script.revision for script in ScriptDirectory(schema.MIGRATIONS).walk_revisions()]
    assert revisions[::-1] == schema.known_revisions()
