"""What the models find in the sample sessions, shipped so that a first brief needs no download.

`python -m training.read_samples` writes the file. A session that it lacks waits to be read, as
any other does.
"""

import hashlib
from collections.abc import Sequence
from datetime import date

from pydantic import TypeAdapter

import assets
from core.chart.findings.suggestions import next_job
from core.domain.turns import Turn
from core.reading.analysis import Analysis, analyse
from core.tasks.toolkit import Toolkit
from core.vault.database import Db
from core.workflows.backlog import store_reading
from core.workflows.samples import add_samples, sample_turns

FILE = assets.path("samples", "readings.json")


def add_read_samples(db: Db, today: date) -> list[str]:
    """Adds the sample clients, with their sessions read and their earlier ones reviewed."""
    readings = TypeAdapter(dict[str, Analysis]).validate_json(FILE.read_bytes())
    client_ids = add_samples(db, today)
    for client_id in client_ids:
        seen: list[str] = []
        while job := next_job(db, seen, client_id):
            seen.append(job.session_id)
            if analysis := readings.get(_key_of(job.turns)):
                store_reading(db, job, analysis)
    return client_ids


def read_samples(toolkit: Toolkit) -> bytes:
    """The contents of the file, as these models read the samples."""
    readings = {_key_of(turns): analyse(turns, toolkit) for turns in sample_turns()}
    for analysis in readings.values():
        analysis.screening.awaits_second_reader = False
    return TypeAdapter(dict[str, Analysis]).dump_json(readings, exclude_defaults=True) + b"\n"


def _key_of(turns: Sequence[Turn]) -> str:
    return hashlib.sha256(ascii([turn.text for turn in turns]).encode()).hexdigest()[:16]
