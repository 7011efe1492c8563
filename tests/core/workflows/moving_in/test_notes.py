"""Every person here is fictional."""

from datetime import date

import docx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from reportlab.pdfgen.canvas import Canvas

from core.chart.clients import Details
from core.chart.findings.suggestions import next_job
from core.chart.sessions.record import sessions_of
from core.domain.errors import Refusal
from core.text.transcripts.layout import Page
from core.text.written_dates import Order
from core.workflows.moving_in.notes import folder
from core.workflows.moving_in.notes.entries import entries_in
from core.workflows.moving_in.notes.folder import NotesFolder
from core.workflows.moving_in.notes.review import Choices, Records, Review
from core.workflows.moving_in.notes.saving import records_in, save_notes
from models.errors import Cancelled
from models.progress import quietly

TEXT = "Low all week, and sleeping badly. We planned two swims."
CLIENTS = {
    "ann": Details("Ann Lee", True, date(1990, 4, 2), "A-001"),
    "bo": Details("Bo Ray", True, record_number="1042"),
    "june": Details("June Case", True, record_number="2025"),
    "sam1": Details("Sam Okoye", True, date(1970, 1, 20), "S-101"),
    "sam2": Details("Sam Okoye", True, date(2001, 5, 30), "S-102"),
    "zoe": Details("Zoë O'Neil-Park", True, record_number="3"),
}
RUNNING = """Client: Ann Lee
Referred by her GP.

Session 1
Date: 14/03/2025
Low mood. Scores so far:
01/02/2025 PHQ-9 18
01/03/2025 PHQ-9 16
Her father died on
12 March 2019 after a long illness.

Session 2
Date: 21/03/2025
Swam twice.

28/03/2025 - DNA, texted her.

## Friday 4th April 2025
Better. Next is on 11/04/2025.
"""


@pytest.fixture
def written(tmp_path):
    def written(files):
        for path, text in files.items():
            (file := tmp_path / "Old notes" / path).parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(text if isinstance(text, bytes) else text.encode())
        return NotesFolder.read(tmp_path / "Old notes", quietly)

    return written


@pytest.fixture
def notes(written):
    return lambda files, **choices: Review(written(files), Records(CLIENTS, [])).notes(
        Choices(**choices)
    )


@pytest.mark.parametrize(
    ("path", "head", "client"),
    [
        ("Ann Lee/2025-03-14.txt", "", "ann"),
        ("Jane Roe/Clients/Lee, Ann/Session 3 2025-03-14.txt", "", "ann"),
        ("AnnLee_20250314.txt", "", "ann"),
        ("ann-lee-notes-2025-03-14.md", "", "ann"),
        ("Ann Lee's notes/14 March 2025 - sleep diary.txt", "", "ann"),
        ("Ann Lee/2025/June/2025-03-14.txt", "", "ann"),
        ("A001 14.03.2025.txt", "", "ann"),
        ("Ann Lee/s3-14-03-2025.txt", "", "ann"),
        ("Ann Lee/Session 3 March 14 2025.txt", "", "ann"),
        ("Lee_Ann_ProgressNote_2025-03-14.txt", "", "ann"),
        (
            "Ann Lee/a.txt",
            "Date of birth:\n2 Apr 1990\nDate:\n14 Mar 2025\nNext:\n1 May 2025",
            "ann",
        ),
        ("1042/14Mar25.txt", "", "bo"),
        ("June Case/March 14, 2025.txt", "", "june"),
        ("Zoe ONeil Park/2025_03_14.txt", "", "zoe"),
        ("Sam Okoye (S-102)/14032025.txt", "", "sam2"),
        ("Sam Okoye/2025-03-14.txt", "DOB: 20/01/1970", "sam1"),
        ("2025/03/14/Bo Ray.txt", "", "bo"),
        ("scan.txt", "Progress note\n**Client:** Lee, Ann\nDate of service: 03/14/2025", "ann"),
        ("scan.txt", "Name: Ann Lee   DOB: 2 Apr 1990   Date: 14 Mar 2025", "ann"),
        ("scan.txt", "# Bo Ray – 14 March 2025", "bo"),
        ("scan.txt", "Therapist: June Case\nMRN: 1042\nFri 14/3/25, 10:00", "bo"),
        ("Ann Lee/2025-03-14.txt", "Therapist: Well?\nClient: Fine, thanks.", "ann"),
    ],
)
def test_a_note_is_matched(notes, path, head, client):
    (note,) = notes({path: f"{head}\n{TEXT}"})
    assert (note.client_id, note.day, note.is_ticked) == (client, date(2025, 3, 14), True), note.why


@pytest.mark.parametrize(
    ("path", "head", "client", "why"),
    [
        ("Ann Lee/Bo Ray 2025-03-14.txt", "", None, "but the file's name says “Bo Ray”"),
        ("Ann Lee/Bo 2025-03-14.txt", "", None, "but the file's name says “Bo”"),
        ("Ann Lee/2025-03-14.txt", "Client: Bo Ray", None, "but the text says “Bo Ray”"),
        ("Ann Lee/2025-03-14.txt", "MRN: 1042", None, "but the text says “1042”"),
        ("Ann Lee/2025-03-14.txt", "Name: Mark Hill", "ann", "but the text says “Mark Hill”"),
        ("Ann Lee/Priya Nair 2025-03-14.txt", "", "ann", "“Priya Nair”"),
        ("Ann Lee/2025-03-14.txt", "DOB: 20/01/1970", "ann", "another birth date"),
        ("2025-03-14.txt", f"Ann Lee\n{TEXT}\n{TEXT}\n{TEXT}\nBo Ray - 11:00", None, "“Bo Ray”"),
        ("Anne Lee/2025-03-14.txt", "", "ann", "may be this client"),
        ("Mary Ann Lee/2025-03-14.txt", "", "ann", "may be this client"),
        ("2025-03-14 1042.txt", "", "bo", "may be this client"),
        ("Priya Nair/Bo Ray 2025-03-14.txt", "", "bo", "“Priya Nair”"),
        ("Ann Lee/2025-03-14.txt", "Bo Ray came on time.", None, "but the text says “Bo Ray”"),
        ("Ann Lee/a.txt", "Intake\nLow.\nHistory\n3 Jan 2019 overdose", "ann", "No date"),
        ("AL 2025-03-14.txt", "", "ann", "may be this client"),
        ("Sam Okoye/2025-03-14.txt", "", None, "fits 2 clients"),
        ("Priya Nair/2025-03-14.txt", "", None, "“Priya Nair” is not a client"),
        ("Priya Nair/2025/2025-03-14.txt", "", None, "“Priya Nair” is not a client"),
        ("Session 3 2025-03-14.txt", "Saw Bo Ray's sister today.", None, "No client is named"),
        ("Ann Lee/notes.txt", "", "ann", "No date was found"),
        ("Ann Lee/02-03-2025.txt", "", "ann", "two ways"),
        ("Ann Lee/25-03-14.txt", "", "ann", "two ways"),
        ("Ann Lee/2025-03-14.txt", "Date: 21 March 2025", "ann", "different dates"),
        ("Ann Lee/2099-03-14.txt", "", "ann", "future"),
    ],
)
def test_a_doubt_is_shown_and_left_unticked(notes, path, head, client, why):
    (note,) = notes({path: f"{head}\n{TEXT}"})
    assert (note.client_id, note.is_in_doubt, note.is_ticked) == (client, True, False), note.why
    assert why in note.why


def test_the_order_of_dates_is_settled_by_other_files_or_the_user(notes):
    files = {"Ann Lee/02-03-2025.txt": TEXT}
    assert notes(files, order=Order.MONTH)[0].day == date(2025, 2, 3)
    assert notes(files | {"Bo Ray/23-03-2025.txt": "Better."})[0].day == date(2025, 3, 2)


def test_a_running_record_is_cut_at_its_date_headings(notes):
    found = notes({"record.txt": RUNNING})
    assert [(str(n.day), n.kind, n.client_id, n.is_ticked) for n in found] == [
        ("2025-03-14", "", "ann", True),
        ("2025-03-21", "", "ann", True),
        ("2025-03-28", "missed", "ann", True),
        ("2025-04-04", "", "ann", True),
    ]
    assert found[1].entry.text == "Session 2\nDate: 21/03/2025\nSwam twice."
    (whole,) = notes({}, kept_whole=frozenset({"record.txt"}))
    assert whole.entry.text == RUNNING.strip()


@pytest.mark.parametrize(
    ("path", "text", "why"),
    [
        ("Ann Lee 2025-03-14.txt", "14/03/2025\nLow.\n21/03/2025\nBetter.", "named for one day"),
        ("Ann Lee.txt", "14/03/2025\nLow.\n21/03/2019: lost her job.", "far apart"),
        ("Ann Lee.txt", "14/12/2025\nLow.\n4 Jan\nBetter.", "no year"),
        ("Ann Lee.txt", "14/03/2025\nLow.\nClient: Bo Ray\n21/03/2025\nBetter.", "Bo Ray"),
    ],
)
def test_a_doubtful_cut_is_left_unticked(notes, path, text, why):
    _, second = notes({path: text})
    assert why in second.why and not second.is_ticked


LINES = ["14/03/2025", "21 Mar 2025 - DNA", "Session 2", "Client: Ann Lee", "Scores:", TEXT, ""]


@settings(max_examples=100)
@given(st.lists(st.sampled_from(LINES), max_size=12))
def test_cutting_loses_no_word(lines):
    whole, pieces = entries_in(Page("\n".join([*lines, TEXT])))
    assert " ".join(piece.text for piece in pieces or [whole]).split() == whole.text.split()


def test_each_kind_of_file_is_read_or_listed_with_its_cause(written, tmp_path):
    (root := tmp_path / "Old notes").mkdir()
    document = docx.Document()
    document.add_paragraph(TEXT)
    document.save(root / "a.docx")
    pdf = Canvas(str(root / "b.pdf"))
    pdf.drawString(72, 720, TEXT)
    pdf.save()
    (root / "loop").symlink_to(root)
    causes = {
        ".DS_Store": (b"x", "hidden"),
        "empty.txt": (b"", "no speech or note"),
        "old.doc": (b"\xd0\xcf\x11\xe0", "save it as .docx"),
        "photo.jpg": (b"x", "not a text"),
        "torn.pdf": (b"%PDF-1.4", "damaged"),
    }
    found = written({"c.rtf": rf"{{\rtf1 {TEXT}}}"} | {n: data for n, (data, _) in causes.items()})
    assert [file.whole.text for file in found.files] == [TEXT] * 3
    skipped = {str(path): why for path, why in found.skipped.items()}
    assert "link" in skipped.pop("loop")
    assert skipped.keys() == causes.keys()
    assert all(causes[name][1] in why for name, why in skipped.items())


def test_reading_can_be_stopped_and_has_a_limit(written, tmp_path, monkeypatch):
    written({"a.txt": TEXT, "b.txt": TEXT})

    def stop(step, done, total):
        if done:
            raise Cancelled

    with pytest.raises(Cancelled):
        NotesFolder.read(tmp_path, stop)
    monkeypatch.setattr(folder, "MOST_FILES", 1)
    with pytest.raises(Refusal, match="limit of 1 files"):
        written({})


def test_a_copy_is_not_taken_twice(notes):
    files = {"Ann Lee/2025-03-14 copy.txt": TEXT, "Ann Lee/2025-03-14.txt": TEXT}
    first, copy, misfiled = notes(files | {"Bo Ray/2025-03-14.txt": TEXT})
    assert (first.is_ticked, copy.can_be_ticked, misfiled.is_ticked) == (True, False, False)
    assert "Ann Lee's session" in misfiled.why


def test_saved_notes_wait_to_be_read_and_are_saved_once(vault, records, written):
    ann = records.client("Ann Lee")
    found = written({"record.txt": RUNNING, "loose.txt": TEXT})
    settled = Choices(clients={"loose.txt": ann}, days={"loose.txt": date(2025, 5, 2)})
    first = Review(found, vault.run(records_in)).notes(settled)
    assert (vault.run(save_notes, first), vault.run(save_notes, first)) == (5, 0)
    assert [s.number for s in vault.run(sessions_of, ann)] == [1, 2, None, 3, 4]
    assert vault.run(next_job).turns[0].text == TEXT
    again = Review(found, vault.run(records_in)).notes(Choices())
    assert all(note.is_saved and not note.is_ticked for note in again)
    longer = written({"record.txt": f"{RUNNING}More.\n11/04/2025\nEnded."})
    *_, changed, new = Review(longer, vault.run(records_in)).notes(Choices())
    assert (changed.why, new.is_ticked) == ("This client has another note of that day", True)
