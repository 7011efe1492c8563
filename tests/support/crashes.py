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

from core.chart.clients import Details, add_client
from core.vault import backup_file, backups, keys, schema
from core.vault.errors import WrongSecret
from core.vault.location import Location
from core.vault.vault import Vault
from core.workflows.caseload import client_names
from tests.support.records import RECOVERY_KEY, copy_vault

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
    def __init__(self, folder):
        self.folder, self.location, self.rng = folder, Location(folder / "vault"), random.Random(0)
        self.generation, self.saved, self.later = 0, set(), with_next_migration(folder)
        Vault.create(self.location, self.passphrase(), RECOVERY_KEY).close()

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
                vault.run(add_client, Details(name, True, diagnoses="x" * 3000))
                acknowledge(name)
                if also:
                    also(vault)

        self.saved.update(kill_during(work, 0.15 if also else 0.05, self.rng))
        self.check(self.location)

    def backup(self):
        self.writes(also=backups.back_up_if_changed)
        if latest := self.location.latest_backup():
            with backup_file.unpacked(latest, self.location) as copy:
                key, _ = keys.Header.from_bytes(copy.header.read_bytes()).key(RECOVERY_KEY)
                backup_file.require_opens(copy, key)

    def passphrase_change(self):
        def work(acknowledge):
            vault = self.opened(acknowledge)
            for ahead in itertools.count():
                vault.change_passphrase(self.passphrase(ahead), self.passphrase(ahead + 1))
                acknowledge("changed")

        self.generation += len(kill_during(work, 0.3, self.rng))
        try:
            self.check(self.location)
        except WrongSecret:
            self.generation += 1  # The change was made, and the kill came before its answer.
            self.check(self.location)

    def migration(self):
        copy = copy_vault(self.location, Location(self.folder / "old"))
        current, schema.MIGRATIONS = schema.MIGRATIONS, self.later

        def work(acknowledge):
            acknowledge("opening")
            Vault.open(copy, self.passphrase())

        kill_during(work, 0.5, self.rng)
        self.check(copy)
        schema.MIGRATIONS = current
        shutil.rmtree(copy.folder)

    def check(self, location):
        with closing(Vault.open(location, self.passphrase())) as vault:
            vault.verify()
            assert self.saved <= {*vault.run(client_names).values()}


def main(kills):
    # The cheapest stretching that a header may have, so that the kills fall on the writes.
    keys.Stretching = partial(keys.Stretching, memory_kib=64 * 1024, passes=1, lanes=1)
    with tempfile.TemporaryDirectory() as folder:
        trial = Trial(Path(folder))
        kinds = itertools.cycle(
            [trial.writes, trial.passphrase_change, trial.backup, trial.migration]
        )
        for kind in itertools.islice(kinds, kills):
            kind()
    print(f"{kills} kills; the vault opened after each; {len(trial.saved)} saves, none lost")


if __name__ == "__main__":
    main(int(sys.argv[1]))
