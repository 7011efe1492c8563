"""Kills a process at random moments while it uses a vault, and checks the vault after each kill.

python -m tests.support.crashes KILLS
"""

import itertools
import os
import random
import shutil
import signal
import sys
import tempfile
import time
from contextlib import closing
from functools import partial
from pathlib import Path

from alembic.script import ScriptDirectory

from core.chart.clients import Details, add_client, find_client, identities
from core.vault import backup_file, backups, database, keys, restoring, schema, settings, staging
from core.vault.backup_names import backups_in
from core.vault.errors import WrongSecret
from core.vault.location import Location
from core.vault.vault import Vault
from core.workflows.erasure import erase_client
from tests.support.records import RECOVERY_KEY

NEXT_MIGRATION = """
    op.create_table("later", sa.Column("id", sa.Integer(), primary_key=True))
    for number in range(150):
        op.execute(f"INSERT INTO later VALUES ({number})")
        op.execute("UPDATE client SET doctor = doctor || 'x'")
"""


def with_next_migration(folder, upgrade=NEXT_MIGRATION):
    """A copy of the migrations, as a later release might have them."""
    later = shutil.copytree(schema.MIGRATIONS, folder / "migrations")
    (later / "versions" / "9999_later.py").write_text(
        "import sqlalchemy as sa\nfrom alembic import op\n"
        f"revision, down_revision = '9999', '{ScriptDirectory(later).get_current_head()}'\n"
        f"def upgrade():{upgrade}"
    )
    return later


def kill_during(work, within_seconds, rng):
    """Returns what the child had acknowledged. The clock starts at its first word."""
    reading, writing = os.pipe()
    if (child := os.fork()) == 0:
        try:
            work(lambda said: os.write(writing, f"{said}\n".encode()))
            time.sleep(60)
        finally:
            os._exit(1)
    os.close(writing)
    with os.fdopen(reading) as said:
        assert said.readline()
        time.sleep(rng.uniform(0, within_seconds))
        os.kill(child, signal.SIGKILL)
        assert os.WIFSIGNALED(os.waitpid(child, 0)[1]), "The child failed before it was killed."
        return said.read().split()


class Trial:
    """One vault, with a second backup folder, that lives through every kill."""

    def __init__(self, folder):
        self.folder, self.location, self.rng = folder, Location(folder / "vault"), random.Random(0)
        self.generation, self.later = 0, with_next_migration(folder)
        self.saved, self.erased, self.saves = set(), set(), 0
        self.second = folder / "second"
        self.second.mkdir()
        with closing(Vault.create(self.location, self.passphrase(), RECOVERY_KEY)) as vault:
            vault.run(settings.change, backup_folder=str(self.second))

    def passphrase(self, ahead=0):
        return f"passphrase {self.generation + ahead}"

    def opened(self, acknowledge):
        vault = Vault.open(self.location, self.passphrase())
        acknowledge("open")
        return vault

    def writes(self, also=None):
        def work(acknowledge):
            vault = self.opened(acknowledge)
            while True:
                name = os.urandom(6).hex()
                details = Details(name, True, record_number=name, diagnoses="x" * 3000)
                vault.run(add_client, details)
                acknowledge(name)
                if also:
                    also(vault)

        names = kill_during(work, 0.15 if also else 0.05, self.rng)
        self.saved, self.saves = self.saved | {*names}, self.saves + len(names)
        self.check()

    def backup(self):
        self.writes(also=backups.back_up_if_changed)

    def key_change(self):
        def work(acknowledge):
            vault = self.opened(acknowledge)
            for ahead in itertools.count():
                old, new = self.passphrase(ahead), self.passphrase(ahead + 1)
                vault.change_secrets(old, new, RECOVERY_KEY)
                acknowledge("changed")

        self.generation += len(kill_during(work, self.rng.choice([0.4, 1]), self.rng))
        try:
            self.check()
        except WrongSecret:
            self.generation += 1  # The change was made, and the kill came before its answer.
            self.check()

    def erasure(self):
        def work(acknowledge):
            vault = self.opened(acknowledge)
            for name in sorted(self.saved):
                erase_client(vault, vault.run(find_client, name))
                acknowledge(name)

        done = {*kill_during(work, self.rng.choice([0.03, 0.5]), self.rng)}
        under_way = {*sorted(self.saved - done)[:1]}
        self.saved, self.erased = self.saved - done - under_way, self.erased | done
        present = self.check()
        self.saved |= under_way & present
        self.erased |= under_way - present
        self.check()

    def restore(self):
        """Restores a backup that lacks one client: afterwards that client is here or set aside."""
        backup, name = self.folder / "own.thoughtline", os.urandom(6).hex()
        with closing(Vault.open(self.location, self.passphrase())) as vault:
            backups.back_up(vault, backup, force=True)
            vault.run(add_client, Details(name, True, record_number=name))

        def work(acknowledge):
            acknowledge("restoring")
            for _ in range(3):
                restoring.restore(backup, self.location, self.passphrase())

        kill_during(work, 0.3, self.rng)
        assert name in self.check().union(
            *(self.names_in(each.folder) for each in self.location.set_aside())
        )
        # The user tidies up, or the copies would outgrow the trial.
        for set_aside in self.location.set_aside()[1:]:
            shutil.rmtree(set_aside.folder)
        for folder in (self.location.backups, self.second):
            for file in [*backups_in(folder)][:-2]:
                file.unlink()

    def migration(self):
        copy = Location(self.folder / "old")
        copy.folder.mkdir()
        staging.copy(self.location, copy)
        current, schema.MIGRATIONS = schema.MIGRATIONS, self.later

        def work(acknowledge):
            acknowledge("opening")
            Vault.open(copy, self.passphrase())

        kill_during(work, 0.3, self.rng)
        with closing(Vault.open(copy, self.passphrase())) as vault:
            vault.verify()
            assert self.saved <= {each.name for each in vault.run(identities)}
        schema.MIGRATIONS = current
        shutil.rmtree(copy.folder)

    def check(self):
        """The vault has every save, and each copy opens with its key and has nobody erased."""
        with closing(Vault.open(self.location, self.passphrase())) as vault:
            vault.verify()
            present, self.key = {each.name for each in vault.run(identities)}, vault._key
        assert self.saved <= present
        set_aside = (each.folder for each in self.location.set_aside())
        copies = (*backups_in(self.location.backups), *backups_in(self.second), *set_aside)
        assert not self.erased & present.union(*map(self.names_in, copies))
        return present

    def names_in(self, source):
        if source.is_dir():
            staging.sole_use(Location(source)).close()
        with backup_file.unpacked(source, self.location) as copy:
            assert copy.header.read_bytes() == self.location.header.read_bytes()
            with database.connected(copy.database, self.key) as engine:
                database.require_intact(engine)
                with engine.connect() as reader:
                    return {*reader.exec_driver_sql("SELECT name FROM client").scalars()}


def main(kills):
    # The cheapest stretching that a header may have, so that the kills fall on the writes.
    keys.Stretching = partial(keys.Stretching, memory_kib=64 * 1024, passes=1, lanes=1)
    with tempfile.TemporaryDirectory() as folder:
        trial = Trial(Path(folder))
        kinds = [trial.writes, trial.backup, trial.key_change, trial.erasure, trial.restore]
        for kind in itertools.islice(itertools.cycle([*kinds, trial.migration]), kills):
            kind()
    print(
        f"{kills} kills; the vault opened after each; {trial.saves} saves, none lost; "
        f"{trial.generation} changes of key; {len(trial.erased)} erasures, none undone"
    )


if __name__ == "__main__":
    main(int(sys.argv[1]))
