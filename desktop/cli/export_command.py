"""The command that writes a client's documents."""

from datetime import date
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from core.chart.clients import find_client
from core.chart.sessions.record import entry_on, sessions_of
from core.documents import drafts
from core.documents.templates import BUILT_IN_NOTES
from core.domain.document import LETTERS, WORKSHEETS, Kind
from core.domain.errors import Refusal
from core.vault import copies
from core.vault.database import Db
from core.vault.vault import Vault
from core.workflows.latest_document import latest_letter, latest_worksheet
from core.workflows.unconfirmed import unconfirmed_scores
from desktop.cli.catching_up import catch_up
from desktop.cli.inputs import Day
from desktop.cli.output import emit, tell
from desktop.cli.vault_access import (
    ClientName,
    Folder,
    Force,
    PassphraseFile,
    PasswordFile,
    opened,
    password_from,
)
from desktop.shared import export_file, exporting

app = typer.Typer()


_BRIEF, _SUMMARY = "brief", "course-summary"
_NOTES = (Kind.PROGRESS_NOTE, *map(str.lower, BUILT_IN_NOTES))
_CHOICES = dict.fromkeys((_BRIEF, *Kind, *_NOTES, _SUMMARY))
Exportable = StrEnum("Exportable", {name: name for name in _CHOICES})  # type: ignore[misc]


@app.command()
def export(
    client: ClientName,
    document: Annotated[Exportable, typer.Option(case_sensitive=False)],
    pdf: Annotated[Path | None, typer.Option(metavar="OUT")] = None,
    docx: Annotated[Path | None, typer.Option(metavar="OUT", help="For Word.")] = None,
    day: Day = None,
    entry: Annotated[int | None, typer.Option(min=1, help="Which of the day's entries.")] = None,
    sources: Annotated[bool, typer.Option("--sources", help="Add the sources.")] = False,
    purpose: Annotated[str, typer.Option(help="Of a letter: assessment, progress or risk.")] = "",
    include: Annotated[str | None, typer.Option(help="A letter's topics, with commas.")] = None,
    blank: Annotated[bool, typer.Option("--blank", help="Leave a worksheet blank.")] = False,
    password_file: PasswordFile = None,
    force: Force = False,
    folder: Folder = None,
    passphrase_file: PassphraseFile = None,
) -> None:
    """Write a PDF or a Word file. It is drafted if need be; a note is for the last session."""
    what, password, out = document.value, password_from(password_file), pdf or docx
    if out is None or (pdf and docx):
        raise Refusal("Give either --pdf or --docx.")
    if docx and (password or sources or what in (_BRIEF, _SUMMARY, *WORKSHEETS)):
        raise Refusal("A Word file is a note, letter, plan or form, with no password or sources.")
    if ((purpose or include) and what not in LETTERS) or (blank and what not in WORKSHEETS):
        raise Refusal("--purpose and --include are for a letter, and --blank is for a worksheet.")
    if entry and not day:
        raise Refusal("Give --date with --entry.")
    copies.require_usable_target(out, force=force)

    def document_id(db: Db) -> str:
        if what in LETTERS:
            topics = None if include is None else include.replace(",", " ").split()
            return latest_letter(db, client_id, Kind(what), purpose, topics)
        if what in WORKSHEETS:
            return latest_worksheet(db, client_id, Kind(what), blank=blank)
        if what in [*Kind]:
            return drafts.current(db, client_id, Kind(what), session_id)
        return drafts.current(db, client_id, Kind.PROGRESS_NOTE, session_id, what.upper())

    def gathered(db: Db) -> export_file.Printable:
        if what == _BRIEF:
            return exporting.briefs(db, [client_id])
        if what == _SUMMARY:
            return exporting.course_summary(db, client_id, sources=sources)
        if docx:
            return exporting.in_word(db, document_id(db))
        return exporting.document(db, document_id(db), sources=sources)

    with opened(folder, passphrase_file) as vault:
        client_id = vault.run(find_client, client)
        catch_up(vault, client_id)
        if what in LETTERS and (warning := vault.run(unconfirmed_scores, client_id)):
            tell(warning)
        session_id = (
            _entry_on(vault, client_id, day.date(), entry) if day and what in _NOTES else None
        )
        printable = (vault.rehearse if vault.read_only else vault.run)(gathered)
        export_file.save(vault, exporting.protected(printable.render(), password), out, force=force)
        emit({"pdf" if pdf else "docx": out})


def _entry_on(vault: Vault, client_id: str, day: date, place: int | None) -> str:
    held = [session for session in vault.run(sessions_of, client_id) if session.day == day]
    chosen = entry_on(held, day, place)
    if held[1:] and not place:
        listed = ", ".join(f"{n} for {session.title}" for n, session in enumerate(held, start=1))
        tell(
            f"That day has {len(held)} entries, and this is {chosen.title}. Give --entry {listed}."
        )
    return chosen.id
