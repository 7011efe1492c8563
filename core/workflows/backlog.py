"""Sessions that wait to be read by the models."""

from core.brief.bridge import bridge_job, store_bridge, word_bridge
from core.chart.findings.suggestions import (
    Job,
    next_job,
    next_to_read_again,
    store_analysis,
    store_second_reading,
)
from core.reading.analysis import Analysis, analyse
from core.reading.screening import second_reading
from core.tasks.toolkit import Toolkit
from core.tasks.writing import BRIDGE, scribe_for
from core.vault.database import Db
from core.vault.tables import Session
from core.vault.vault import Vault
from core.workflows.samples import confirm_samples
from models.progress import Progress


def store_reading(db: Db, job: Job, analysis: Analysis) -> None:
    store_analysis(db, job, analysis)
    if session := db.get(Session, job.session_id):
        confirm_samples(db, session.client_id)


def read_backlog(vault: Vault, toolkit: Toolkit, progress: Progress, client_id: str) -> None:
    """Has the models read a client's waiting sessions, and blocks until they are done.

    It is for callers that have no window to keep free.
    """
    done: list[str] = []
    while job := vault.run(next_job, done, client_id):
        progress("Reading sessions", len(done), 0)
        vault.run(store_reading, job, analyse(job.turns, toolkit))
        done.append(job.session_id)


def read_doubts_again(vault: Vault, toolkit: Toolkit, progress: Progress, client_id: str) -> None:
    while job := vault.run(next_to_read_again, (), client_id):
        progress("Reading doubtful passages again", 0, 0)
        vault.run(store_second_reading, job, second_reading(job.turns, toolkit))


def shorten_bridge(vault: Vault, toolkit: Toolkit, client_id: str) -> None:
    if (job := vault.run(bridge_job, client_id)) and (scribe := scribe_for(BRIDGE, toolkit)):
        vault.run(store_bridge, job, word_bridge(job, scribe))
