"""Reads every waiting session in turn, for callers that have no window to keep free."""

from core.findings.analysis import analyse
from core.findings.suggestions import next_job, store_analysis
from core.memory.bridge import bridge_job, store_bridge, word_bridge
from core.toolkit import Toolkit
from core.vault.vault import Vault
from core.wording.by_model import BRIDGE
from models.progress import Progress


def read_backlog(vault: Vault, toolkit: Toolkit, progress: Progress, client_id: str) -> None:
    done: list[str] = []
    while job := vault.run(next_job, done, client_id):
        progress("Reading sessions", len(done), 0)
        vault.run(store_analysis, job, analyse(job.turns, toolkit))
        done.append(job.session_id)


def shorten_bridge(vault: Vault, toolkit: Toolkit, client_id: str) -> None:
    if (job := vault.run(bridge_job, client_id)) and (writer := toolkit.writer_for(BRIDGE)):
        vault.run(store_bridge, job, word_bridge(job, writer))
