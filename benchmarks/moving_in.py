"""Times the import of a caseload and of a folder of notes. Every name is made up."""

import csv
import random
import tempfile
from contextlib import closing
from datetime import date, timedelta
from itertools import product
from pathlib import Path
from time import perf_counter

import docx

from core.vault import passphrases
from core.vault.location import Location
from core.vault.vault import Vault
from core.workflows.moving_in.clients import plan
from core.workflows.moving_in.clients.columns import ClientFile
from core.workflows.moving_in.clients.saving import present_in, save_clients
from core.workflows.moving_in.notes import review
from core.workflows.moving_in.notes.folder import NotesFolder
from core.workflows.moving_in.notes.saving import records_in, save_notes
from models.progress import quietly

_WORDS = ["".join(each).title() for each in product("bdkmst", "aeo", "lnrv", ("ia", "ok", "um"))]
_NAMES = random.Random(0).sample([*product(_WORDS[::3], _WORDS[1::3])], 1000)
_HEADINGS = "First name,Surname,DOB,Ref,Mobile,Address,Status,Intake date,PHQ-9 at intake"
_NOTE = "Low for most of the week, and slept badly. We looked at the thought record. " * 20


def time_clients(vault: Vault, folder: Path, count: int) -> None:
    with (file := folder / "clients.csv").open("w", newline="") as stream:
        (writer := csv.writer(stream)).writerow(_HEADINGS.split(","))
        for n, name in enumerate(_NAMES[:count]):
            born = f"{date(1960, 1, 13) + timedelta(13 * n):%d/%m/%Y}"
            writer.writerow(
                [*name, born, f"C{n:04}", 7700900000 + n, "1 Mill Lane", "Active", "14/03/2025", 12]
            )
    started = perf_counter()
    choices = plan.Choices(suggestions=False)
    planned = plan.Plan(ClientFile.read(file), vault.run(present_in), choices)
    shown = perf_counter()
    _report(f"{vault.run(save_clients, planned).added} rows", started, shown)


def time_notes(vault: Vault, folder: Path, kind: str, first_day: date) -> None:
    for name, week in product(_NAMES[:50], range(10)):
        file = folder / kind / " ".join(name) / f"{first_day + timedelta(weeks=week)}.{kind}"
        file.parent.mkdir(parents=True, exist_ok=True)
        text = f"Client: {' '.join(name)}\nWeek {week} of {first_day.year}. {_NOTE}"
        if kind == "txt":
            file.write_text(text)
        else:
            (document := docx.Document()).add_paragraph(text)
            document.save(str(file))
    started = perf_counter()
    reviewed = review.Review(NotesFolder.read(folder / kind, quietly), vault.run(records_in))
    notes, shown = reviewed.notes(review.Choices()), perf_counter()
    _report(f"{vault.run(save_notes, notes)} .{kind} notes", started, shown)


def _report(what: str, started: float, shown: float) -> None:
    print(f"{what}: read in {shown - started:.2f} s, saved in {perf_counter() - shown:.2f} s")


def main() -> None:
    for count in (10, 1000):
        with tempfile.TemporaryDirectory() as name:
            folder, key = Path(name), passphrases.new_recovery_key()
            with closing(
                Vault.create(Location(folder / "vault"), "a long passphrase", key)
            ) as vault:
                time_clients(vault, folder, count)
                if count > 10:
                    time_notes(vault, folder, "txt", date(2024, 1, 8))
                    time_notes(vault, folder, "docx", date(2025, 1, 6))


if __name__ == "__main__":
    main()
