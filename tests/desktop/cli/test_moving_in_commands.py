"""Every person here is fictional."""

import json
from pathlib import Path

import pytest

from desktop.cli.commands import run
from tests.support.records import PASSPHRASE


@pytest.fixture
def cli(capsys, tmp_path, monkeypatch, location):
    monkeypatch.chdir(tmp_path)
    Path("pass").write_text(PASSPHRASE)

    def cli(*arguments):
        run([*arguments, "--passphrase-file", "pass"])
        out, err = capsys.readouterr()
        return json.loads(out or "null"), err

    return cli


def test_clients_and_then_their_notes_are_previewed_and_imported(cli):
    Path("c.csv").write_text("Name,Buzz,Fee\nAnn Lee,555 0100,60\nAnne Lee,,60\n")
    preview, _ = cli("import-clients", "c.csv", "--dry-run")
    assert [row["fate"] for row in preview["rows"]] == ["new", "ask"]
    assert "--someone-else" in preview["doubt"]
    command = ("import-clients", "c.csv", "--someone-else", "3", "--column", "buzz=phone")
    assert "with --suggestions." in cli(*command)[1]
    result, said = cli(*command, "--suggestions", "off")
    assert (result["added"], result["rows"][0]["phone"]) == (2, "555 0100")
    assert "Not imported: Fee." in said

    Path("notes/AL").mkdir(parents=True)
    Path("notes/Ann Lee 2025-03-14.txt").write_text("Low mood.")
    Path("notes/AL/last.txt").write_text("Swam twice.")
    preview, _ = cli("import-notes", "notes", "--dry-run")
    assert [note["taken"] for note in preview["notes"]] == [False, True]
    result, said = cli("import-notes", "notes")
    assert (result["added"], result["in_doubt"]) == (1, 1)
    assert "not screened for risk: 1" in said
    assert "No note has the path" in cli("import-notes", "notes", "--take", "BR")[1]
    settled = (
        "import-notes",
        "notes",
        "--client",
        "AL=Anne Lee",
        "--date",
        "AL/last.txt=2025-05-02",
    )
    assert [cli(*settled)[0]["added"] for _ in range(2)] == [1, 0]
