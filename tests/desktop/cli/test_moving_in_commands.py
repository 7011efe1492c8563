"""Every person here is fictional."""

from pathlib import Path


def test_clients_and_then_their_notes_are_previewed_and_imported(ask):
    Path("c.csv").write_text("Name,Buzz,Fee\nAnn Lee,555 0100,60\nAnne Lee,,60\n")
    preview, _ = ask("import-clients", "c.csv", "--dry-run")
    assert [row["fate"] for row in preview["rows"]] == ["new", "ask"]
    assert "--someone-else" in preview["doubt"]
    command = ("import-clients", "c.csv", "--someone-else", "3", "--column", "buzz=phone")
    assert "with --suggestions." in ask(*command).said
    result, said = ask(*command, "--suggestions", "off")
    assert (result["added"], result["rows"][0]["phone"]) == (2, "555 0100")
    assert "Not imported: Fee." in said

    Path("notes/AL").mkdir(parents=True)
    Path("notes/Ann Lee 2025-03-14.txt").write_text("Low mood.")
    Path("notes/AL/last.txt").write_text("Swam twice.")
    preview, _ = ask("import-notes", "notes", "--dry-run")
    assert [note["taken"] for note in preview["notes"]] == [False, True]
    result, said = ask("import-notes", "notes")
    assert (result["added"], result["in_doubt"]) == (1, 1)
    assert "not screened for risk: 1" in said
    assert "No note has the path" in ask("import-notes", "notes", "--take", "BR").said
    settled = (
        "import-notes",
        "notes",
        "--client",
        "AL=Anne Lee",
        "--date",
        "AL/last.txt=2025-05-02",
    )
    assert [ask(*settled).result["added"] for _ in range(2)] == [1, 0]
