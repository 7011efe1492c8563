"""The commands that bring in a caseload and its old notes."""

from dataclasses import asdict
from datetime import date
from pathlib import Path
from typing import Annotated, Literal, TypeVar

import typer

from core.chart.clients import find_client
from core.chart.risks.items import screening_gaps
from core.domain.errors import Refusal
from core.text.written_dates import AmbiguousDates, typed_day
from core.vault.vault import Vault
from core.workflows.moving_in.clients import plan
from core.workflows.moving_in.clients.columns import ClientFile
from core.workflows.moving_in.clients.saving import present_in, save_clients
from core.workflows.moving_in.notes import review
from core.workflows.moving_in.notes.folder import NotesFolder
from core.workflows.moving_in.notes.saving import records_in, save_notes
from desktop.cli.catching_up import catch_up
from desktop.cli.date_order import ORDER_OPTIONS, DayFirst, YearFirst, date_order
from desktop.cli.inputs import pairs_in
from desktop.cli.output import Result, emit, showing_progress, tell
from desktop.cli.vault_access import Folder, PassphraseFile, opened

app = typer.Typer()

T = TypeVar("T")
DryRun = Annotated[
    bool, typer.Option("--dry-run", help="Print how it is understood, and save nothing.")
]
Texts = list[str] | None

_OPTIONS_FOR = {
    plan.WhoIsThis: "--same, --someone-else or --skip-row",
    plan.BadCells: "--skip-bad-cells",
    plan.AgreementUnknown: "--suggestions",
    AmbiguousDates: ORDER_OPTIONS,
}


@app.command("import-clients")
def import_clients(
    file: Path,
    suggestions: Annotated[
        Literal["on", "off"] | None,
        typer.Option(help="Whether models may read the text of clients whose rows do not say."),
    ] = None,
    column: Annotated[
        Texts, typer.Option(metavar="HEADING=MEANING", help="Such as Tel=phone or Fee=ignore.")
    ] = None,
    same: Annotated[Texts, typer.Option(metavar="ROW", help="It is the client it is like.")] = None,
    someone_else: Annotated[Texts, typer.Option(metavar="ROW", help="It is a new client.")] = None,
    skip_row: Annotated[Texts, typer.Option(metavar="ROW")] = None,
    skip_bad_cells: Annotated[bool, typer.Option("--skip-bad-cells")] = False,
    day_first: DayFirst = None,
    year_first: YearFirst = False,
    dry_run: DryRun = False,
    folder: Folder = None,
    passphrase_file: PassphraseFile = None,
) -> None:
    """Add the clients in a CSV file or a workbook, with any scores beside them."""
    rows = {
        plan.Answer.SAME: same,
        plan.Answer.SOMEONE_ELSE: someone_else,
        plan.Answer.SKIP: skip_row,
    }
    choices = plan.Choices(
        columns={heading: meaning.lower() for heading, meaning in pairs_in(column).items()},
        answers={place: answer for answer, places in rows.items() for place in places or ()},
        order=date_order(day_first, year_first),
        suggestions=None if suggestions is None else suggestions == "on",
        skips_bad_cells=skip_bad_cells,
    )
    sheets = ClientFile.read(file)
    with opened(folder, passphrase_file) as vault:
        planned = plan.Plan(sheets, vault.run(present_in), choices)
        report = {
            "columns": planned.columns,
            "left_out": planned.left_out,
            "rows": [_row(line) for line in planned.lines],
        }
        doubt = _doubt_in(planned)
        if dry_run:
            emit({"doubt": doubt} | report)
            return
        if doubt:
            raise Refusal(doubt)
        saved = vault.run(save_clients, planned)
        if planned.left_out:
            tell(f"Not imported: {', '.join(planned.left_out)}.")
        emit(asdict(saved) | report)


@app.command("import-notes")
def import_notes(
    notes_folder: Annotated[Path, typer.Argument(metavar="FOLDER")],
    client: Annotated[
        Texts, typer.Option(metavar="PATH=NAME", help="Whose a note, file or subfolder is.")
    ] = None,
    day: Annotated[Texts, typer.Option("--date", metavar="PATH=DATE")] = None,
    take: Annotated[
        Texts, typer.Option(metavar="PATH", help="Save it in spite of a doubt.")
    ] = None,
    skip: Annotated[Texts, typer.Option(metavar="PATH")] = None,
    whole: Annotated[Texts, typer.Option(metavar="PATH", help="Keep the file as one note.")] = None,
    day_first: DayFirst = None,
    year_first: YearFirst = False,
    dry_run: DryRun = False,
    folder: Folder = None,
    passphrase_file: PassphraseFile = None,
) -> None:
    """Add a folder of old notes as sessions, and screen them. A note in doubt is not saved."""
    with showing_progress() as progress:
        found = NotesFolder.read(notes_folder, progress)
    order = date_order(day_first, year_first)
    with opened(folder, passphrase_file) as vault:
        reviewed = review.Review(found, vault.run(records_in))
        cut = reviewed.notes(review.Choices(order=order))
        kept_whole = frozenset(note.path for path in whole or () for note in _under(path, cut))
        notes = reviewed.notes(review.Choices(kept_whole=kept_whole, order=order))
        clients = {path: vault.run(find_client, name) for path, name in pairs_in(client).items()}
        days = {path: typed_day(typed, date.today()) for path, typed in pairs_in(day).items()}
        ticks = dict.fromkeys(take or (), True) | dict.fromkeys(skip or (), False)
        notes = reviewed.notes(
            review.Choices(
                clients=_by_note(clients, notes),
                days=_by_note(days, notes),
                ticks=_by_note(ticks, notes),
                kept_whole=kept_whole,
                order=order,
            )
        )
        in_doubt = sum(note.is_in_doubt and not note.is_ticked for note in notes)
        report = {
            "in_doubt": in_doubt,
            "notes": [_note(note, reviewed) for note in notes],
            "skipped": [{"file": path, "why": why} for path, why in found.skipped.items()],
        }
        if dry_run:
            emit(report)
            return
        added = vault.run(save_notes, notes)
        _screen(vault, [*{note.client_id for note in notes if note.is_ticked and note.client_id}])
        if in_doubt:
            tell(f"Notes in doubt, and not saved: {in_doubt}. Use --client, --date or --take.")
        emit({"added": added} | report)


def _doubt_in(planned: plan.Plan) -> str | None:
    try:
        planned.require_settled()
    except Refusal as doubt:
        options = _OPTIONS_FOR.get(type(doubt))
        return f"{str(doubt)[:-1]}, with {options}." if options else str(doubt)
    return None


def _row(line: plan.Line) -> Result:
    listing = line.listing
    return {
        "row": listing.place,
        "fate": line.fate.name.lower(),
        **asdict(listing.details),
        "suggestions": listing.suggestions,
        "scores": [{"date": each.day, "score": each.summary} for each in listing.sittings],
        "remarks": line.remarks,
    }


def _under(path: str, notes: list[review.Note]) -> list[review.Note]:
    """The notes that a path names: a piece of a file, a file, or all in a subfolder."""
    named = [n for n in notes if Path(path) == Path(n.key) or Path(n.path).is_relative_to(path)]
    if not (path and named):
        raise Refusal("No note has the path that was given; --dry-run lists them.")
    return named


def _by_note(by_path: dict[str, T], notes: list[review.Note]) -> dict[str, T]:
    return {note.key: value for path, value in by_path.items() for note in _under(path, notes)}


def _note(note: review.Note, reviewed: review.Review) -> Result:
    return {
        "note": note.key,
        "client": reviewed.roster.label(note.client_id) if note.client_id else None,
        "date": note.day,
        "kind": note.kind or "session",
        "taken": note.is_ticked,
        "why": note.why,
    }


def _screen(vault: Vault, client_ids: list[str]) -> None:
    catch_up(vault, *client_ids, bridge=False)
    if gaps := sum(map(bool, vault.run(screening_gaps, client_ids).values())):
        tell(f"Clients with sessions that are not screened for risk: {gaps}.")
