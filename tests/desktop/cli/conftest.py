import json
from pathlib import Path
from typing import NamedTuple

import pytest

from desktop.cli.commands import run
from tests.support.records import PASSPHRASE


class Answer(NamedTuple):
    """A command's one JSON line, or None if it refused, and its stderr."""

    result: dict | None
    said: str


@pytest.fixture
def cli(capsys, tmp_path, monkeypatch):
    """Gives the exit status, the JSON lines, and stderr."""
    monkeypatch.chdir(tmp_path)
    Path("pass").write_text(f"{PASSPHRASE}\r\n", encoding="utf-8-sig", newline="")
    Path("named.txt").write_text(
        "Ana: How are you?\nBo: I can't sleep more than four hours a night."
    )

    def cli(*arguments):
        status = run([*map(str, arguments)])
        out, err = capsys.readouterr()
        return status, [json.loads(line) for line in out.splitlines()], err

    return cli


@pytest.fixture
def in_vault(cli):
    return lambda *arguments: cli(*arguments, "--vault", "v", "--passphrase-file", "pass")


@pytest.fixture
def ask(cli, location):
    """Runs a command on the vault that is ready in the home folder."""

    def ask(*arguments):
        _, lines, said = cli(*arguments, "--passphrase-file", "pass")
        (result,) = lines or [None]
        return Answer(result, said)

    return ask
