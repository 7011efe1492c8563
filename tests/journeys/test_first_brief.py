"""From an empty computer to an exported brief, with the real models."""

from PySide6.QtCore import Qt

from desktop.shared.widgets.basics import Label
from tests.support.records import PASSPHRASE, pdf_pages

TRANSCRIPT = """Ana Rao   0:04
What went through your mind when the email came?

Zoë Li   0:09
I thought, I'm a complete idiot.

Ana Rao   0:20
Have you had any thoughts of ending your life?

Zoë Li   0:25
Yes, most nights.
"""


def test_from_an_empty_vault_to_an_exported_brief(start, real_home, tmp_path):
    app = start()
    app.fill("Passphrase", PASSPHRASE)
    app.fill("The same again", PASSPHRASE)
    app.press("Continue")
    app.press("Create vault")
    assert "not the recovery key" in app.text()
    app.fill(
        "Type the recovery key",
        next(x.text() for x in app.visible(Label) if x.property("kind") == "key"),
    )
    app.press("Add three fictional sample clients")
    app.press("Create vault")
    assert "No clients yet" in app.text()

    app.add_client("Zoë Li")
    (tmp_path / "call.txt").write_text(TRANSCRIPT, encoding="utf-16")
    app.press("New session")
    app.press("Import a file…")
    app.choose_file(tmp_path / "call.txt")
    app.press("Save")
    assert "Say who is who" in app.text()
    app.fill("Role of Zoë Li", "Client")
    app.press("Save")
    assert "Labelling" in app.text() and "Open risk: Suicide" in app.text()

    app.key(app.field("For the record"), Qt.Key.Key_C)
    app.tab("Work done")
    app.press("Add technique")
    app.fill("Technique", "Continuum")
    app.fill("Belief in the thought, before", "90")
    app.fill("And after", "40")
    app.press("Save")
    app.press("Add homework")
    app.fill("Task", "Note one thing done well each day")
    app.press("Save")

    app.tab("Brief")
    (page,) = pdf_pages(app.export("Export as PDF", tmp_path / "brief.pdf"))
    for expected in (
        "Zoë Li",
        "Open risk: Suicide",
        "most nights",
        "complete idiot",
        "Continuum: helped 1 of 1",
        "done well",
    ):
        assert expected in page
