import os
import random
import shutil
import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path

import pytest

from core.chart.clients import Details, add_client
from core.domain.errors import plain_message
from core.vault.errors import Damaged
from core.vault.location import Location
from core.vault.tables import Homework
from core.vault.vault import Vault
from core.workflows.caseload import client_names
from tests.support.records import PASSPHRASE, copy_vault

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs fork and resource limits")
IN_A_CHILD = """
import os, resource, sys
from pathlib import Path
from core.chart.clients import Details, add_client
from core.domain.errors import plain_message
from core.vault import backups
from core.vault.location import Location
from core.vault.vault import Vault
location = Location(Path(sys.argv[1]))
def attempt(work):
    try:
        work()
    except Exception as error:
        print(plain_message(error))
"""


def messages_from(code, location):
    command = [sys.executable, "-c", IN_A_CHILD + code, location.folder, PASSPHRASE]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout.splitlines()


def contents(location):
    return location.header.read_bytes(), location.database.read_bytes()


@posix_only
def test_kills_at_random_moments_lose_no_acknowledged_save():
    command = [sys.executable, "-m", "tests.support.crashes", "24"]
    assert "none lost" in subprocess.run(command, capture_output=True, text=True, check=True).stdout


@posix_only
def test_a_full_disk_is_named_and_earlier_records_survive(location):
    messages = messages_from(
        """
vault = Vault.open(location, sys.argv[2])
vault.run(add_client, Details("Before", True))
resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))
attempt(lambda: vault.run(add_client, Details("After", True, diagnoses="x" * 19000)))
attempt(lambda: vault.change_passphrase(sys.argv[2], "another passphrase"))
attempt(lambda: backups.back_up_if_changed(vault))
""",
        location,
    )
    assert len(messages) == 3
    assert all("disk is full" in message for message in messages)
    assert location.latest_backup() is None
    with closing(Vault.open(location, PASSPHRASE)) as vault:
        assert [*vault.run(client_names).values()] == ["Before"]


@posix_only
def test_a_read_only_folder_is_named_and_left_alone(empty_vault):
    # Not under pytest's folder, which the unprivileged user below could not enter.
    location = copy_vault(empty_vault, Location(Path(tempfile.mkdtemp())))
    before = contents(location)
    for path in (*location.folder.iterdir(), location.folder):
        path.chmod(0o555)
    try:
        code = "os.getuid() or os.setuid(65534)\nattempt(lambda: Vault.open(location, sys.argv[2]))"
        assert "cannot be written to" in messages_from(code, location)[0]
        assert contents(location) == before
    finally:
        location.folder.chmod(0o700)
        shutil.rmtree(location.folder)


@pytest.mark.parametrize("part", ["header", "database"])
@pytest.mark.parametrize("seed", range(3))
def test_a_flipped_byte_is_called_damage(location, part, seed):
    file = getattr(location, part)
    data = bytearray(file.read_bytes())
    data[random.Random(seed).randrange(len(data))] ^= 0x55
    file.write_bytes(data)
    with pytest.raises(Damaged):
        Vault.open(location, PASSPHRASE)
    assert file.read_bytes() == data


@pytest.mark.parametrize("part", ["header", "database"])
@pytest.mark.parametrize("kept", [0, 100, -4096, -1])
def test_a_truncated_file_is_called_damage(location, part, kept):
    file = getattr(location, part)
    file.write_bytes(file.read_bytes()[:kept])
    before = contents(location)
    with pytest.raises(Damaged):
        Vault.open(location, PASSPHRASE)
    assert contents(location) == before


def test_a_missing_database_is_not_replaced_by_an_empty_one(location):
    location.database.unlink()
    with pytest.raises(Damaged):
        Vault.open(location, PASSPHRASE)
    assert not location.database.exists()


def test_a_failed_use_case_changes_nothing_and_quotes_nothing(vault):
    def add_an_orphan(db):
        add_client(db, Details("Ana", True))
        db.add(Homework(session_id="none", task="a secret task"))

    with pytest.raises(Exception, match="FOREIGN KEY") as failure:
        vault.run(add_an_orphan)
    assert "secret" not in f"{failure.value} {plain_message(failure.value)}"
    assert vault.run(client_names) == {}
