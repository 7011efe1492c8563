"""Runs the sample caseload through the real pipeline, in a vault that is then thrown away."""

import secrets
import tempfile
from collections.abc import Iterator
from contextlib import closing
from datetime import date
from pathlib import Path
from typing import Annotated

import typer

from core.documents.library import documents_of
from core.tasks.cached_toolkit import CachedToolkit
from core.tasks.toolkit import LocalToolkit
from core.tasks.writing import BRIDGE
from core.vault import passphrases, settings
from core.vault.location import Location
from core.vault.vault import Vault
from core.workflows.backlog import read_backlog, shorten_bridge
from core.workflows.model_check.current_model import check_current_model
from core.workflows.sample_attempt import play_sample_attempt
from core.workflows.samples import add_samples, write_sample_paperwork
from desktop.cli.model_commands import download
from desktop.cli.output import emit, showing_progress, tell
from desktop.cli.vault_access import Force
from desktop.outcomes import exports as outcomes
from desktop.shared import export_file, exporting
from desktop.supervision import exports as supervision_exports
from models import catalog

app = typer.Typer()


@app.command()
def demo(out: Annotated[Path, typer.Option(metavar="DIR")], force: Force = False) -> None:
    """Write every kind of PDF for fictional clients. Downloads the models if need be."""
    out.mkdir(parents=True, exist_ok=True)
    with closing(LocalToolkit()) as toolkit, tempfile.TemporaryDirectory() as folder:
        download(catalog.ENCODER if toolkit.writer() else catalog.STARTER, toolkit.store)
        _try_the_model(toolkit)
        location = Location(Path(folder))
        with closing(
            Vault.create(location, secrets.token_hex(), passphrases.new_recovery_key())
        ) as vault:
            vault.run(settings.change, practice_name="Sample practice (fictional)")
            for printable in _printables(vault, toolkit):
                export = printable.render()
                export_file.save(vault, export, out / export.name, force=force)
                emit({"document": export.subject, "pdf": out / export.name})


def _try_the_model(toolkit: LocalToolkit) -> None:
    gguf = toolkit.store.current_writer()
    if gguf and toolkit.store.check_result(gguf) is None:
        with showing_progress() as progress:
            (score,) = check_current_model(toolkit, progress, [BRIDGE]).tasks
        tell(
            f"On bridge lines the model scored {score.score:.0%}, and "
            f"trimming {score.built_in:.0%}."
        )


def _printables(vault: Vault, toolkit: LocalToolkit) -> Iterator[export_file.Printable]:
    for client_id in vault.run(add_samples, date.today()):
        with showing_progress() as progress:
            read_backlog(vault, toolkit, progress, client_id)
        shorten_bridge(vault, toolkit, client_id)
        vault.run(write_sample_paperwork, client_id)
        yield vault.run(exporting.briefs, [client_id])
        for document in vault.run(documents_of, client_id):
            yield vault.run(exporting.document, document.id, sources=document.signature is None)
        yield vault.run(exporting.course_summary, client_id)
    yield vault.run(outcomes.printable)
    yield vault.run(
        supervision_exports.supervision, play_sample_attempt(vault, CachedToolkit(toolkit))
    )
    yield vault.run(supervision_exports.hours)
