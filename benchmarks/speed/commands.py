"""Commands that need no model, from the start of the process to its end."""

import os
import subprocess
import sys
import tempfile
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from itertools import count
from pathlib import Path

from benchmarks.speed.records import NAME, PASSPHRASE
from benchmarks.speed.timing import compare, in_turn
from benchmarks.speed.vaults import FEW, LONG, MANY, SHORT, Vaults
from core.vault.keys import Stretching
from core.vault.location import Location

HERE = Path(__file__).parents[2]
_TIMES, _OUT = 5, "out"
_FOUR_LINES = """Therapist: How was the week?
Client: Hard. I slept badly, about 4 hours a night.
Therapist: What kept you up?
Client: Worrying about work.
"""


class CommandLine:
    """One checkout's command, with a folder for its files and no models."""

    def __init__(self, checkout: Path, folder: Path) -> None:
        self._checkout, self.folder, self.numbers = checkout, folder, count()
        folder.mkdir(exist_ok=True)
        (folder / "passphrase").write_text(PASSPHRASE)

    def run(self, *arguments: object) -> None:
        # Modules are compiled once, as they are for a user.
        settings = os.environ | {
            "PYTHONDONTWRITEBYTECODE": "",
            "THOUGHTLINE_HOME": str(self.folder),
        }
        command = [sys.executable, "-m", "desktop", *map(str, arguments)]
        subprocess.run(command, cwd=self._checkout, env=settings, check=True, capture_output=True)

    def in_vault(self, *arguments: object, vault: Path | None = None) -> None:
        place, secret = vault or self.folder / "vault", self.folder / "passphrase"
        self.run(*arguments, "--vault", place, "--passphrase-file", secret)


def against_a_release(release: Path) -> None:
    """The time that deriving the key takes is left out of both sides."""
    with tempfile.TemporaryDirectory() as folder:
        lines = [
            CommandLine(checkout, Path(folder, name))
            for name, checkout in {"ours": HERE, "release": release}.items()
        ]
        (transcript := Path(folder, "four lines.txt")).write_text(_FOUR_LINES)
        for line in lines:
            line.in_vault("init")
            line.in_vault("client", "add", "Ana", "--suggestions", "off")
            line.in_vault("import", transcript, "--client", "Ana", "--date", "2026-01-05")
        commands: dict[str, Callable[[CommandLine], None]] = {
            "read": lambda line: line.run("read", transcript),
            "client add": _add_a_client,
            "export": _export_a_brief,
        }
        for name, command in commands.items():
            works = [partial(command, line) for line in lines]
            for work in works:  # So that all is compiled.
                work()
            key = tuple if name == "read" else partial(Stretching().cipher, PASSPHRASE)
            for clock, (ours, theirs, deriving) in in_turn([*works, key], _TIMES).items():
                compare(
                    f"{name}, {clock}", ours - deriving, theirs - deriving, "s", as_speed_up=True
                )


def course_summary(vaults: Vaults, checkout: Path) -> None:
    places = vaults.course(LONG), vaults.course(SHORT)
    _compare_each({"course summary": _export("course-summary")}, places, checkout, times=3)


def at_scale(vaults: Vaults, checkout: Path) -> None:
    """Commands that change nothing, and so make no backup."""
    of_a_client = {
        "brief": _export("brief"),
        "note": _export("progress-note"),
        "record file": ("client", "export", NAME, "--force", _OUT),
        "FHIR bundle": ("client", "export", NAME, "--fhir", "--force", _OUT),
    }
    of_a_caseload = {
        "client list": ("client", "list"),
        "diary": ("diary",),
        "calendar file": ("diary", "--force", "--ics", _OUT),
        "due": ("due",),
        "outcomes": ("outcomes",),
        "outcomes as a PDF": ("outcomes", "--force", "--pdf", _OUT),
        "brief": _export("brief"),
    }
    _compare_each(of_a_client, (vaults.course(LONG), vaults.course(SHORT)), checkout)
    _compare_each(of_a_caseload, (vaults.caseload(MANY), vaults.caseload(FEW)), checkout)


def backing_up(vaults: Vaults, checkout: Path) -> None:
    places = vaults.caseload(MANY), vaults.caseload(FEW)
    _compare_each({"backup": ("backup", "--force", _OUT)}, places, checkout)


def _compare_each(
    commands: Mapping[str, Sequence[str]],
    places: Sequence[Location],
    checkout: Path,
    times: int = 1,
) -> None:
    """Times each whole command, key and all, in the large vault against the small."""
    sizes = " and ".join(place.folder.name for place in places)
    with tempfile.TemporaryDirectory() as folder:
        line = CommandLine(checkout, Path(folder))
        line.run("--help")  # So that all is compiled.
        for name, command in commands.items():
            given = [Path(folder, each) if each is _OUT else each for each in command]
            works = [partial(line.in_vault, *given, vault=place.folder) for place in places]
            for clock, taken in in_turn(works, times).items():
                compare(f"{name}, {sizes}, {clock}", *taken, "s")


def _export(document: str) -> Sequence[str]:
    return "export", "--client", NAME, "--document", document, "--force", "--pdf", _OUT


def _add_a_client(line: CommandLine) -> None:
    name = os.urandom(8).hex()
    line.in_vault("client", "add", name, "--suggestions", "off", "--record-number", name)


def _export_a_brief(line: CommandLine) -> None:
    out = line.folder / f"{next(line.numbers)}.pdf"
    line.in_vault("export", "--client", "Ana", "--document", "brief", "--pdf", out)
