"""A vault with a copy of every kind that the app manages, and a backup of the user's own."""

from contextlib import closing

from core.vault import backups, restoring, settings
from core.vault.backup_names import backups_in
from core.vault.vault import Vault
from tests.support.full_record import add_full_record
from tests.support.records import PASSPHRASE, Records


class Managed:
    def __init__(self, location, toolkit, folder):
        self.second, self.own = folder / "second", folder / "own.thoughtline"
        self.second.mkdir()
        with closing(Vault.open(location, PASSPHRASE)) as vault:
            vault.run(settings.change, backup_folder=str(self.second))
            self.kept = add_full_record(Records(vault, toolkit), "Kept", "keepsake", "2")
            self.client_id = add_full_record(Records(vault, toolkit), "Zoë Xyzzy", "xyzzy")
            backups.back_up_if_changed(vault)
            backups.back_up(vault, self.own)
        restoring.restore(self.own, location, PASSPHRASE)
        self.vault = Vault.open(location, PASSPHRASE)
        backups.back_up_if_changed(self.vault)
        self.count = len(self.copies())
        assert self.count == 5

    def copies(self):
        location = self.vault.location
        set_aside = [each.folder for each in location.set_aside()]
        return [*backups_in(location.backups), *backups_in(self.second), *set_aside]
