"""The commands that read the diary, book into it, and list what is due."""

from datetime import date, datetime
from pathlib import Path
from typing import Annotated

import typer

from core.chart.clients import find_client
from core.chart.diary import bookings
from core.chart.diary.agenda import BookingView, bookings_between, week_of
from core.chart.diary.bookings import CALL_MINUTES, SESSION_MINUTES, Clash, Repeat, Slot
from core.domain.errors import Refusal
from core.workflows.calendar_file import LOOK_BACK
from core.workflows.due import due_list
from desktop.cli.inputs import DATE
from desktop.cli.output import Result, emit
from desktop.cli.vault_access import ClientName, Folder, Force, PassphraseFile, opened
from desktop.diary.calendar_export import calendar_export
from desktop.shared import export_file

app = typer.Typer()

_FROM, _TO = (
    typer.Option(name, formats=["%Y-%m-%d"], metavar="YYYY-MM-DD") for name in ("--from", "--to")
)


@app.command()
def diary(
    first: Annotated[datetime | None, _FROM] = None,
    last: Annotated[datetime | None, _TO] = None,
    ics: Annotated[Path | None, typer.Option(metavar="FILE", help="Save it as iCalendar.")] = None,
    names: Annotated[bool, typer.Option("--names", help="Put names in that file.")] = False,
    force: Force = False,
    folder: Folder = None,
    passphrase_file: PassphraseFile = None,
) -> None:
    """List this week's appointments and calls, or export the diary for a calendar."""
    if names and not ics:
        raise Refusal("--names is for a calendar file; give --ics FILE too.")
    today = date.today()
    usual_start = today - LOOK_BACK if ics else week_of(today)[0]
    start = first.date() if first else usual_start
    end = last.date() if last else date.max if ics or first else week_of(today)[-1]
    with opened(folder, passphrase_file) as vault:
        found = vault.run(bookings_between, start, end)
        if ics:
            export_file.save(vault, calendar_export(found, names=names), ics, force=force)
            emit({"file": ics, "events": len(found), "names": names})
        else:
            emit({"bookings": [_result(each) for each in found]})


@app.command()
def book(
    client: ClientName,
    day: Annotated[datetime, DATE],
    at: Annotated[
        datetime | None, typer.Option("--time", formats=["%H:%M"], metavar="HH:MM")
    ] = None,
    minutes: Annotated[int | None, typer.Option(metavar="N")] = None,
    repeat: Repeat | None = None,
    times: Annotated[int | None, typer.Option(metavar="N", help="How many in all.")] = None,
    call: Annotated[bool, typer.Option("--call", help="A call that you have promised.")] = False,
    note: str = "",
    anyway: Annotated[bool, typer.Option("--anyway", help="Even if it clashes.")] = False,
    folder: Folder = None,
    passphrase_file: PassphraseFile = None,
) -> None:
    """Book an appointment or a call, once or as a series."""
    if (repeat is None) != (times is None):
        raise Refusal("A series needs both --repeat and --times.")
    usual = CALL_MINUTES if call else SESSION_MINUTES
    slot = Slot(day.date(), at.time() if at else None, usual if minutes is None else minutes, note)
    with opened(folder, passphrase_file) as vault:
        try:
            made = vault.run(
                bookings.book,
                vault.run(find_client, client),
                slot,
                is_call=call,
                repeat=repeat or Repeat.WEEKLY,
                times=1 if times is None else times,
                anyway=anyway,
            )
        except Clash as clash:
            raise Refusal(f"{str(clash)[:-1]}; give --anyway to book it all the same.") from None
        emit({"booked": [{"id": key, "date": day} for key, day in made.items()]})


@app.command()
def due(folder: Folder = None, passphrase_file: PassphraseFile = None) -> None:
    """List all that is due, with the most urgent first."""
    with opened(folder, passphrase_file) as vault:
        rows = [
            {
                "kind": each.duty,
                "what": each.what,
                "client": each.name,
                "client_id": each.client_id,
                "date": each.day,
                "id": each.subject_id or None,
            }
            for each in vault.run(due_list, datetime.now(), most=None).rows
        ]
        emit({"due": rows})


def _result(booking: BookingView) -> Result:
    return {
        "id": booking.id,
        "kind": "call" if booking.is_call else "appointment",
        "client": booking.name,
        "client_id": booking.client_id,
        "date": booking.day,
        "time": booking.at and f"{booking.at:%H:%M}",
        "minutes": booking.minutes,
        "state": booking.standing,
        "clashes": booking.clashes,
        "series": booking.series or None,
        "note": booking.note,
    }
