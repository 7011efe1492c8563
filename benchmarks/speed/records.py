"""The caseload, the brief and search, in a small vault and a large one."""

import tempfile
from contextlib import closing
from datetime import date, timedelta
from pathlib import Path

from sqlalchemy import text

import assets
from benchmarks.speed.timing import compare, seconds
from core.brief.brief import brief_for
from core.brief.search import search
from core.chart.clients import Details, add_client
from core.chart.findings import review
from core.chart.homework import Task, save_homework
from core.chart.measures.trends import add_sittings
from core.chart.sessions.record import add_session
from core.domain.instruments import score
from core.domain.vocabulary import Status
from core.tasks.cached_toolkit import CachedToolkit
from core.tasks.toolkit import LocalToolkit, Toolkit
from core.text.transcripts.reading import read_text
from core.vault import passphrases
from core.vault.database import Db
from core.vault.location import Location
from core.vault.tables import Client
from core.vault.vault import Vault
from core.workflows.backlog import read_backlog
from core.workflows.caseload import caseload
from core.workflows.export.record_file import CLIENT_TABLES, SESSION_TABLES
from core.workflows.retention import due_for_review
from models.progress import quietly

NAME, PASSPHRASE = "A client (fictional)", "for a benchmark only"
_SESSIONS, _FEW, _MANY, _TIMES = 40, 10, 1000, 15
_IDS = ("id", "client_id", "session_id", "thought")


def add_long_course(vault: Vault, toolkit: Toolkit, sessions: int = _SESSIONS) -> str:
    sample = assets.toml("samples", "gordon_pettifer.toml")["sessions"]
    recaps = [session["text"] for session in sample if session["text"].strip()]
    client_id = vault.run(add_client, Details(NAME, suggestions=True))
    for number in range(sessions):
        day = date.today() - timedelta(weeks=sessions - number)
        turns = read_text(recaps[number % len(recaps)]).turns
        session_id = vault.run(add_session, client_id, day, turns, again=True)
        vault.run(save_homework, session_id, Task("Keep a diary"))
        if number % 4 == 0:
            vault.run(add_sittings, client_id, [score("gad7", day, [number % 3] * 7)])
    read_backlog(vault, toolkit, quietly, client_id)
    found = [finding.id for finding in vault.run(review.findings_of, client_id)]
    vault.run(review.decide, found[:-2], Status.CONFIRMED)
    return client_id


def copy_the_client(db: Db, numbers: range) -> None:
    """Copies the first client's whole record once for each number.

    Each copy's ids are the first client's with the number after them.
    """
    copies = (
        f"WITH RECURSIVE copy(n) AS (SELECT {numbers.start} "
        f"UNION ALL SELECT n + 1 FROM copy WHERE n < {numbers[-1]})"
    )
    for model in (Client, *CLIENT_TABLES, *SESSION_TABLES):
        table = model.__table__
        values = (
            f"{c.name} || '-' || n" if c.name in (*_IDS, "name") else f'"{c.name}"'
            for c in table.columns
        )
        names = ", ".join(f'"{c.name}"' for c in table.columns)
        originals = f"(SELECT * FROM {table.name} WHERE id NOT LIKE '%-%')"
        db.execute(
            text(
                f"{copies} INSERT INTO {table.name} ({names}) "
                f"SELECT {', '.join(values)} FROM copy CROSS JOIN {originals}"
            )
        )


def at_scale() -> None:
    today, times = date.today(), []
    with tempfile.TemporaryDirectory() as folder, closing(LocalToolkit()) as toolkit:
        vault = Vault.create(Location(Path(folder)), PASSPHRASE, passphrases.new_recovery_key())
        client_id = add_long_course(vault, CachedToolkit(toolkit))
        vector = toolkit.embedder().embed(["sleep"])[0]
        works = {
            "caseload": lambda: (vault.run(caseload, today), vault.run(due_for_review, today)),
            "search of the caseload": lambda: vault.run(caseload, today, "fictional"),
            "brief": lambda: vault.run(brief_for, client_id, today),
            "search of a client": lambda: vault.run(search, client_id, "sleep", vector),
        }
        for numbers in (range(1, _FEW), range(_FEW, _MANY)):
            vault.run(copy_the_client, numbers)
            times.append({name: 1000 * seconds(work, _TIMES) for name, work in works.items()})
        vault.close()
    for name in works:
        compare(f"{name}, {_MANY} clients and {_FEW}", times[1][name], times[0][name], "ms")
