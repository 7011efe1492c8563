import os
import random
import shutil
import subprocess
import sys
import tempfile
from contextlib import closing
from datetime import date, timedelta
from pathlib import Path
from types import SimpleNamespace

import pytest
from sqlalchemy import text

from core.chart.clients import Details, add_client, find_client
from core.chart.risks.safety_plan import safety_plan_of
from core.documents import drafts, editing, library
from core.domain import ids
from core.domain.document import Kind
from core.domain.errors import plain_message
from core.vault.errors import Damaged, StorageFault
from core.vault.location import Location
from core.vault.tables import Document, Homework
from core.vault.vault import Vault
from core.workflows.caseload import client_names
from core.workflows.erasure import erase_client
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
    return subprocess.run(
        command, stdout=subprocess.PIPE, text=True, check=True
    ).stdout.splitlines()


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
attempt(lambda: vault.change_secrets(sys.argv[2], "another passphrase", "KEY"))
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
def test_a_read_only_vault_can_be_read_and_backed_up_but_not_changed(empty_vault):
    # Not under pytest's folder, which the unprivileged user below could not enter.
    location = copy_vault(empty_vault, Location(Path(tempfile.mkdtemp())))
    before = contents(location)
    for path in (*location.folder.iterdir(), location.folder):
        path.chmod(0o555)
    try:
        code = """
import tempfile
from core.chart.clients import identities
# All that is needed is loaded first, since the other user may not read the interpreter's files.
with tempfile.TemporaryDirectory() as folder:
    Vault.create(Location(Path(folder)), sys.argv[2], "KEY").close()
    backups.back_up_if_changed(Vault.open(Location(Path(folder)), sys.argv[2]))
os.getuid() or os.setuid(65534)
vault = Vault.open(location, sys.argv[2])
attempt(lambda: vault.run(add_client, Details("After", True)))
with tempfile.TemporaryDirectory() as folder:
    backups.back_up(vault, Path(folder, "copy.thoughtline"))
    print(os.listdir(folder), vault.run(identities))
vault.close()
"""
        refusal, backed_up = messages_from(code, location)
        assert "cannot be written to" in refusal
        assert backed_up == "['copy.thoughtline'] []"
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


def test_saves_go_on_after_a_sync_tool_puts_the_database_back(records, vault, location, tmp_path):
    records.client("Ana")
    shutil.copy(location.database, tmp_path / "synced")
    location.database.unlink()
    for _ in range(2):
        with pytest.raises(StorageFault):
            records.client("Bo")
    assert not location.database.exists()
    shutil.move(tmp_path / "synced", location.database)
    records.client("Bo")
    assert [*vault.run(client_names).values()] == ["Ana", "Bo"]


def test_a_save_is_flushed_through_the_disks_cache(vault):
    assert vault.run(lambda db: db.scalar(text("PRAGMA fullfsync"))) == 1


def test_the_newest_safety_plan_is_the_last_made_whatever_the_clock_says(
    records, vault, location, monkeypatch
):
    def plan(vault, words):
        document_id = vault.run(drafts.start_document, client_id, Kind.SAFETY_PLAN)
        section = vault.run(library.content_of, document_id).sections[0].key
        vault.run(editing.write_entry, document_id, section, "own", words)
        return document_id

    client_id = records.client()
    first = plan(vault, "The old plan")
    vault.run(lambda db: setattr(db.get(Document, first), "day", date.today() + timedelta(1)))
    vault.run(editing.sign, first, "A. Clinician", "Therapist")
    vault.close()
    monkeypatch.setattr(ids, "_latest", 0)
    monkeypatch.setattr(ids, "time", SimpleNamespace(time_ns=lambda: 10**18))
    with closing(Vault.open(location, PASSPHRASE)) as again:
        second = plan(again, "The new plan")
        assert ["The new plan"] in again.run(safety_plan_of, client_id).values()
        assert again.run(library.documents_of, client_id)[0].id == second


@posix_only
def test_a_kill_during_an_export_leaves_no_hidden_copy_and_the_file_is_listed(location, tmp_path):
    (out := tmp_path / "out").mkdir()
    code = f"""
from desktop.shared import export_file
from desktop.client import exports as record_exports
vault = Vault.open(location, sys.argv[2])
made = vault.run(record_exports.record, vault.run(add_client, Details("Ana", True)))
os.fsync = lambda _: os._exit(0)
export_file.save(vault, made, Path({str(out / "record.json")!r}))
"""
    messages_from(code, location)
    assert [file.name for file in out.iterdir()] == ["record.json"]
    with closing(Vault.open(location, PASSPHRASE)) as vault:
        assert erase_client(vault, vault.run(find_client, "Ana")) == [out / "record.json"]
