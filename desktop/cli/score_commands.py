"""The command that imports questionnaire scores."""

from pathlib import Path
from typing import Annotated

import typer

from core.chart.clients import find_client
from core.chart.measures.catalogue import offered_instruments
from core.chart.measures.importing.columns import LEFT_OUT
from core.chart.measures.importing.saving import begin_import, finish_import
from core.chart.measures.importing.understanding import Choices, ScoreFile, WhoseRows
from core.chart.measures.trends import Corrects
from core.domain.errors import Refusal
from core.domain.instruments import INSTRUMENTS
from core.text.written_dates import AmbiguousDates
from desktop.cli.date_order import ORDER_OPTIONS, DayFirst, YearFirst, date_order
from desktop.cli.inputs import pairs_in
from desktop.cli.output import emit, tell
from desktop.cli.vault_access import ClientName, Folder, PassphraseFile, opened

app = typer.Typer()

_OPTIONS_FOR = {
    WhoseRows: "--whose",
    Corrects: "--replace",
    AmbiguousDates: ORDER_OPTIONS,
}


@app.command("import-scores")
def import_scores(
    file: Path,
    client: ClientName,
    day_first: DayFirst = None,
    year_first: YearFirst = False,
    column: Annotated[
        list[str] | None,
        typer.Option(metavar="HEADING=MEANING", help="Such as Q9=phq9.9, Who=name or Fee=ignore."),
    ] = None,
    whose: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="How the file names this client.")
    ] = None,
    skip_row: Annotated[list[int] | None, typer.Option(metavar="N")] = None,
    correcting: Annotated[
        bool, typer.Option("--replace", help="Replace a different score of the same day.")
    ] = False,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Print how the file is understood, and save nothing.")
    ] = False,
    folder: Folder = None,
    passphrase_file: PassphraseFile = None,
) -> None:
    """Add questionnaire scores from a CSV file or a workbook."""
    order = date_order(day_first, year_first)
    with opened(folder, passphrase_file) as vault:
        client_id = vault.run(find_client, client)
        sheets = ScoreFile.read(file, vault.run(offered_instruments))
        started = vault.run(begin_import, client_id, sheets)
        # A scale of the clinician's own goes by its name, since its key means nothing to them.
        names = {
            key: each.name for key, each in sheets.instruments.items() if key not in INSTRUMENTS
        }
        keys = {name.lower(): key for key, name in names.items()}
        columns = {h: keys.get(word.lower(), word.lower()) for h, word in pairs_in(column).items()}
        understood = started.understood(Choices(columns, whose, order, skip_row or ()))
        left_out = [heading for heading, each in understood.columns.items() if each == LEFT_OUT]
        report = {
            "rows_for_others": understood.rows_for_others,
            "columns": {h: names.get(each, each) for h, each in understood.columns.items()},
            "left_out": left_out,
            "rows_left_out": understood.rows_left_out,
        }
        if dry_run:
            emit(report | {"people": {p.label: whose for p, whose in understood.people.items()}})
            return
        try:
            sittings = understood.sittings()
            added = vault.run(finish_import, client_id, understood, sittings, correcting=correcting)
        except (WhoseRows, Corrects, AmbiguousDates) as doubt:
            raise Refusal(f"{str(doubt)[:-1]}, with {_OPTIONS_FOR[type(doubt)]}.") from None
        if left_out:
            tell(f"Columns left out: {', '.join(left_out)}.")
        scores = [{"date": sitting.day, "score": sitting.summary} for sitting in sittings]
        emit({"added": added, "scores": scores} | report)
