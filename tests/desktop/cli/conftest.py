import json
from pathlib import Path

import pytest

from desktop.cli.commands import run
from tests.support.records import PASSPHRASE


@pytest.fixture
def cli(capsys, tmp_path, monkeypatch):
    """Gives the exit status, the JSON lines, and stderr."""
    monkeypatch.chdir(tmp_path)
    Path("pass").write_text(f"{PASSPHRASE}\r\n", encoding="utf-8-sig", newline="")
    Path("named.txt").write_text(
        "Ana: How are you?\nBo: I can't sleep more than four hours a night."
    )

    def cli(*arguments):
        status = run(arguments)
        out, err = capsys.readouterr()
        return status, [json.loads(line) for line in out.splitlines()], err

    return cli


@pytest.fixture
def in_vault(cli):
    return lambda *arguments: cli(*arguments, "--vault", "v", "--passphrase-file", "pass")
