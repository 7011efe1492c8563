"""The command that reports the caseload's outcomes."""

from dataclasses import asdict
from datetime import datetime
from pathlib import Path
from typing import Annotated

import typer

from core.domain.errors import Refusal
from core.vault import audit, copies
from core.workflows.outcomes.change import Change, Tally
from core.workflows.outcomes.overview import outcomes
from core.workflows.outcomes.scope import Scope, Who
from core.workflows.outcomes.sheet import fields_of
from desktop.cli.output import Result, emit
from desktop.cli.vault_access import (
    Folder,
    Force,
    PassphraseFile,
    PasswordFile,
    opened,
    password_from,
)
from desktop.outcomes import exports
from desktop.shared import export_file, exporting

app = typer.Typer()

Out = Annotated[Path | None, typer.Option(metavar="OUT")]
Day = Annotated[datetime | None, typer.Option(formats=["%Y-%m-%d"], metavar="YYYY-MM-DD")]


@app.command("outcomes")
def report_outcomes(
    instrument: Annotated[str, typer.Option(metavar="ID", help="Such as phq9.")] = "",
    clients: Who = Who.ALL,
    since: Day = None,
    until: Day = None,
    names: Annotated[bool, typer.Option("--names", help="Add clients' names.")] = False,
    pdf: Out = None,
    csv: Out = None,
    password_file: PasswordFile = None,
    force: Force = False,
    folder: Folder = None,
    passphrase_file: PassphraseFile = None,
) -> None:
    """Print reliable change, recovery, attendance and drop-out, and write a PDF or a CSV file."""
    scope = Scope(
        instrument, clients, since.date() if since else None, until.date() if until else None
    )
    if (password := password_from(password_file)) and (csv or not pdf):
        raise Refusal("Only a PDF can have a password; give --password-file with --pdf alone.")
    if pdf and csv and pdf.resolve() == csv.resolve():
        raise Refusal("Give the PDF and the CSV file different names.")
    for file in filter(None, (pdf, csv)):
        copies.require_usable_target(file, force=force)
    with opened(folder, passphrase_file) as vault:
        shown = vault.run(outcomes, scope)
        vault.run(audit.log, audit.Action.VIEW, "outcomes")
        if pdf:
            made = vault.run(exports.printable, scope, named=names).render()
            export_file.save(vault, exporting.protected(made, password), pdf, force=force)
        if csv:
            export_file.save(
                vault, vault.run(exports.spreadsheet, scope, named=names), csv, force=force
            )
        emit(
            {
                "clients": shown.clients,
                "questionnaires": [*map(_fields, shown.tallies)],
                "attendance": asdict(shown.attendance),
                "therapy": shown.states,
                "rows": fields_of(shown, named=names),
                "pdf": pdf,
                "csv": csv,
            }
        )


def _fields(tally: Tally) -> Result:
    counts = asdict(tally)
    instrument, changes = counts.pop("instrument"), counts.pop("changes")
    figures = {key: instrument[key] for key in ("name", "cut_off", "reliable_change")}
    return {
        "instrument": instrument["key"],
        **figures,
        **counts,
        **(changes or dict.fromkeys(Change)),
    }
