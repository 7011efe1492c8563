import csv
import os
from datetime import date, datetime
from io import StringIO

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.chart.clients import Details, Identity
from core.chart.measures.importing.saving import begin_import, finish_import
from core.chart.measures.importing.understanding import Choices, ScoreFile, Understanding
from core.domain.errors import Refusal
from core.domain.instruments import ANSWERS, INSTRUMENTS, QUESTION
from core.text.written_dates import AmbiguousDates, Order

DAY, ZOE = date(2026, 3, 14), Details("Zoë Li", True, record_number="7")
PHQ, GAD = INSTRUMENTS["phq9"].items, INSTRUMENTS["gad7"].items
GIVEN = [2, 2, 1, 2, 0, 1, 1, 2, 1]
WORDED = [ANSWERS[answer] for answer in GIVEN]


def understood(folder, content, client=ZOE, others=(), **choices):
    """Reads CSV text, a list of rows as CSV, or a dict of sheets as a workbook."""
    file = folder / "scores"
    if isinstance(content, dict):
        workbook = openpyxl.Workbook(write_only=True)
        for name, rows in content.items():
            sheet = workbook.create_sheet(name)
            for row in rows:
                sheet.append(row)
        workbook.save(file)
    else:
        if isinstance(content, list):
            csv.writer(text := StringIO()).writerows(content)
            content = text.getvalue()
        file.write_bytes(content.encode("cp1252"))
    return Understanding(ScoreFile.read(file), client, others, Choices(**choices))


def read(*arguments, **options):
    return [(s.day, s.summary) for s in understood(*arguments, **options).sittings()]


EXPECTED = [(DAY, "PHQ-9 12 (moderate; item 9: 1)"), (DAY, "GAD-7 8 (mild)")]


@pytest.mark.parametrize(
    "text",
    [
        "Date,PHQ-9,PHQ-9 item 9,GAD-7\n2026-03-14,12,1,8",
        "Scores for Zoë\r\n\r\nDATE;phq9 total;Item 9;GAD 7 (0-21)\r\n14.03.2026;12,0;1;8\r\n;;;",
        "Client\tDate\tPHQ-9\tPHQ9_9\tGAD-7\nBo\t3/1/2026\t2\t0\t1\nzoë "
        "li\t3/14/2026\t12\tSeveral days\t8",
        "Date,Measure,Score,Q9\n14 Mar 2026,PHQ-9,12,1\n14 March 2026,gad7,8,n/a",
    ],
)
def test_sheets_as_people_keep_them(tmp_path, text):
    assert read(tmp_path, text) == EXPECTED


def test_a_date_that_reads_two_ways_is_never_guessed(tmp_path):
    with pytest.raises(AmbiguousDates, match="01/02/2026"):
        read(tmp_path, "Date,GAD-7\n01/02/2026,8")
    assert read(tmp_path, "Date,GAD-7\n01/02/2026,8", order=Order.DAY)[0][0] == date(2026, 2, 1)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Date,PHQ-9\n2026-03-14,12\n2026-03-15,twelve", "Row 3: a score is not"),
        ("Date,PHQ-9\nMarch 2026,12", "Row 2: the date"),
        ("Date,Total\n2026-03-14,12", "PHQ-9 or GAD-7"),
        ("Name,Date,PHQ-9\nBo,2026-03-14,12", "this client's name"),
        ("Name,Record number,Date,PHQ-9\nZoë Li,8,2026-03-14,12", "may or may not"),
        ("Date,PHQ-9\n2026-03-14,12\n2026-03-14,3", "Rows 2 and 3 .* for 14 Mar 2026"),
        ("Date,PHQ-2,GAD-2\n2026-03-14,4,1", "No scores"),
        ("Date,GAD1,GAD2,GAD4,GAD5,GAD6,GAD7\n2026-03-14,1,1,1,1,1,1", "GAD-7 item 3"),
        ("Date,Trouble staying asleep,Waking early,Total\n2026-03-14,2,3,17", "No scores"),
        ("Date,PHQ-9,GAD-7\n2026-03-14,18 (Q9 = 2),8", "Row 2: a score is not"),
        ("Date,PHQ-9\n26-03-14,12", "year first or last"),
        ("Date,PHQ-9\n0226-03-14,12", "Row 2"),
        ("Client:,Bo Ek\nDate,PHQ-9\n2026-03-14,12", "this client's name"),
        ("Ref,Date,PHQ-9\nK301,2026-03-14,12\nK442,2026-03-15,3", "may or may not"),
        ("Name,Date,PHQ-9\nZoe Lin,2026-03-14,12\nBo Ek,2026-03-15,3", "may or may not"),
        ("Name,Timestamp,PHQ-9\nZoë Li,2026-03-14 9:00,12\n,2026-03-15 9:30,3", "Row 3 may"),
        (
            "Name,DOB,Date,GAD-7\nZoë Li,1 May 1990,2026-03-14,8\nZoë Li,2 May 1961,2026-03-15,3",
            "may",
        ),
        ("Date,Weight\n2026-03-14,12", "No scores"),
    ],
)
def test_a_bad_sheet_is_refused_with_the_cause(tmp_path, text, cause):
    with pytest.raises(Refusal, match=cause):
        read(tmp_path, text)


CELLS = st.sampled_from(
    ["Date", "PHQ-9", "Q9", "Name", "2026-03-14", "1/2/26", "12", "1", "", '"', "é"]
)


@given(st.lists(st.lists(CELLS, max_size=4).map(",".join), max_size=4).map("\n".join))
def test_any_sheet_gives_scores_or_a_refusal(tmp_path_factory, text):
    try:
        assert read(tmp_path_factory.getbasetemp(), text)
    except Refusal as refusal:
        assert str(refusal).endswith(".")


def test_a_name_on_a_row_of_its_own_owns_the_rows_under_it(tmp_path):
    text = "Name,Date,GAD-7\nZoë Li,,\n,2026-03-14,8\nBo,,\n,2026-03-15,20"
    assert read(tmp_path, text) == EXPECTED[1:]


def test_a_date_inside_a_longer_one_is_still_ambiguous(tmp_path):
    with pytest.raises(AmbiguousDates):
        read(tmp_path, "Date,GAD-7\n2/12/2025,8\n12/12/2025,9")


def reworded(number, words):
    return [words if place == number else item for place, item in enumerate(PHQ, start=1)]


@pytest.mark.parametrize(
    "content",
    [
        [["Timestamp", *(f"{QUESTION} [{item}]" for item in PHQ)], ["3/14/2026 9:05:11", *WORDED]],
        [["Timestamp", *reworded(9, "Thinking you'd be better off dead")], ["2026-03-14", *WORDED]],
        [["Timestamp", *reworded(3, "Lying awake at night")], ["2026-03-14", *WORDED]],
        [["Timestamp", *reworded(9, "Wishing that it would all end")], ["2026-03-14", *WORDED]],
        {
            "Form1": [
                ["ID", "Start time", "Completion time", "Email", "Name", *PHQ],
                [
                    1,
                    datetime(2026, 3, 14, 9),
                    datetime(2026, 3, 14, 10),
                    "anonymous",
                    None,
                    *WORDED,
                ],
            ]
        },
        [
            [
                "Record ID",
                "Survey Timestamp",
                *(f"{n}. {i}" for n, i in enumerate(PHQ, 1)),
                "Complete?",
            ],
            ["7", "2026-03-14 09:04:00", *WORDED, "Complete"],
            ["8", "2026-03-15 09:04:00", *WORDED, "Complete"],
        ],
        [
            ["StartDate", "EndDate", *(f"Q1_{n}" for n in range(1, 10))],
            ["Start Date", "End Date", *(f"{QUESTION} - {item}" for item in PHQ)],
            ['{"ImportId":"x"}'] * 11,
            ["2026-03-13 23:58", "2026-03-14 00:03", *(f"{a + 1} - {ANSWERS[a]}" for a in GIVEN)],
        ],
        [["PHQ-9", "14 Mar 2026"], *zip(PHQ, GIVEN, strict=True), ["Total", 12]],
        {
            "Scores": [
                ["Date", *(f"PHQ{n}" for n in range(1, 10)), "PHQ-9 total"],
                [datetime(2026, 3, 14), *GIVEN, 12],
                [datetime(2026, 3, 21), *[None] * 9, 0],
            ]
        },
        [
            ["Name", "Timestamp", *(f"PHQ{n}" for n in range(1, 10))],
            ["Zoë Li", "2026-03-14 09:01", 3, 3],
            ["Zoë Li", "2026-03-14 09:12", *GIVEN],
        ],
    ],
    ids="google item-9 item-3 by-place microsoft redcap qualtrics down empty-sum twice".split(),
)
def test_forms_import_as_they_are_exported(tmp_path, content):
    assert read(tmp_path, content) == EXPECTED[:1]


@pytest.mark.parametrize(
    "text",
    [
        "Date,PHQ-9,Item 9 (suicide),GAD-7 (anxiety)\n2026-03-14,12,1,8",
        "Measure,14 Mar 2026\nPHQ-9,12\nPHQ-9 item 9,1\nGAD-7,8\nBDI,30",
        "Date,PHQ-9,Q9,GAD-7\n2026-03-14,12 (moderate),1,8/21\n2026-03-21,DNA,,n/a\nMean,12,,8",
        ",PHQ-9,,GAD-7,BDI\nDate,Score,Q9,Score,Score\n2026-03-14,12,1,8,19",
        "Date,Baseline PHQ-9,PHQ-9,PHQ-9 Q9,GAD-7,GAD-7 change\n2026-03-14,20,12,1,8,2",
    ],
)
def test_headings_and_remarks_as_people_write_them(tmp_path, text):
    assert read(tmp_path, text) == EXPECTED


@pytest.mark.parametrize(
    "text",
    [
        ",Date,GAD-7\nClient: Bo Ek,,\n,2026-03-15,20\nClient: Zoë Li,,\n,2026-03-14,8",
        "Date,GAD-7\nBo Ek,\n2026-03-15,20\nZoë Li,\n2026-03-14,8",
        "Intake date,Intake GAD-7,Discharge date,Discharge GAD-7\n,,2026-03-14,8",
        "Initial GAD-7,Initial GAD-7 date,Last GAD-7,Last GAD-7 date\n,2026-01-05,8,2026-03-14",
        "Measure,Q,14 Mar 2026\nGAD-7,1,2\n" + "".join(f",{n},1\n" for n in range(2, 8)),
    ],
)
def test_a_score_keeps_to_its_own_person_date_and_item(tmp_path, text):
    assert read(tmp_path, text) == EXPECTED[1:]


def test_answers_in_other_words(tmp_path):
    answers = ["several days"] * 4 + ["Over half the days", "Not at all sure", "More than half"]
    assert read(tmp_path, [["Timestamp", *GAD], ["2026-03-14", *answers]]) == EXPECTED[1:]


@pytest.mark.parametrize(
    ("heading", "ours", "theirs"),
    [
        ("Your name", "zoe li", "Bo Ek"),
        ("Patient's name", '"LI, Zoë M"', "Bo Ek"),
        ("First name,Surname", "Zoë,Li", "Zoë,Ek"),
        ("Client initials", "Z.L.", "BE"),
        ("Email", "zoe.li@example.org", "bo.ek@example.org"),
        ("NHS number", "7", "12"),
        ("Pupil", "Zoë", "Bo"),
        ("Name,MRN", "Zoë Li,007", "Bo Ek,7"),
        ("Name,MRN", "Zoë Li,7", "Zoë Li,8"),
        ("ID,Name", "6,Zoë Li", "7,Bo Ek"),
    ],
)
def test_another_persons_row_is_never_taken(tmp_path, heading, ours, theirs):
    text = f"{heading},Date,GAD-7\n{ours},2026-03-14,8\n{theirs},2026-03-15,20"
    assert read(tmp_path, text) == EXPECTED[1:]
    assert understood(tmp_path, text).rows_for_others == 1


def test_an_apostrophe_of_either_kind_is_one_name(tmp_path):
    text = "Name,Date,GAD-7\nNia D'Arcy,2026-03-01,9\nNia D’Arcy,2026-03-14,8"
    assert len(read(tmp_path, text, Details("Nia D'Arcy", True))) == 2


def test_initials_that_another_client_shares_are_asked_about(tmp_path):
    text, others = "Initials,Date,GAD-7\nZL,2026-03-14,8", [Identity("2", "Zed Lamb", "")]
    with pytest.raises(Refusal, match="may or may not"):
        read(tmp_path, text, others=others)
    assert read(tmp_path, text, others=others, whose=["zl"]) == EXPECTED[1:]


def test_a_sheet_for_each_client(tmp_path):
    sheets = {n: [["Date", "GAD-7"], ["2026-03-14", t]] for n, t in (("Ek, Bo", 2), ("Li, Zoë", 8))}
    assert read(tmp_path, sheets) == EXPECTED[1:]


def test_a_form_sent_again_never_hides_an_answer_about_suicide(tmp_path):
    text = "Name,Timestamp,PHQ-9,Item 9\nZoë Li,2026-03-14 9:00,14,3\nZoë Li,2026-03-14 9:09,11,0"
    with pytest.raises(Refusal, match="Rows 2 and 3"):
        read(tmp_path, text)
    assert read(tmp_path, text, skipped_rows=[3]) == [(DAY, "PHQ-9 14 (moderate; item 9: 3)")]


@pytest.mark.skipif(os.name != "posix", reason="needs tzset")
def test_a_time_in_utc_falls_on_the_local_day(tmp_path, zone):
    zone("WEST+8")
    assert read(tmp_path, "Timestamp,GAD-7\n2026-03-15T03:10:00Z,8") == EXPECTED[1:]


def test_every_column_and_row_is_used_or_named_as_left_out(tmp_path):
    text = (
        "Date,Measure,Score,Fee\n2026-03-14,GAD-7,8,60\n2026-03-14,BDI,20,\n2026-03-21,GAD-7,DNA,"
    )
    found = understood(tmp_path, text)
    assert found.columns == {
        "Date": "date",
        "Measure": "measure",
        "Score": "score",
        "Fee": "ignore",
    }
    assert found.rows_left_out == [3, 4]


def test_the_users_choice_of_columns_is_remembered_for_that_layout(records, vault, tmp_path):
    client_id = records.client()
    first = understood(tmp_path, "Seen,Nerves\n2026-03-01,9").file
    chosen = vault.run(begin_import, client_id, first).understood(Choices({"nerves": "gad7"}))
    assert vault.run(finish_import, client_id, chosen, chosen.sittings(), correcting=False) == 1
    later = understood(tmp_path, "SEEN;NERVES\n2026-03-14;8").file
    (sitting,) = vault.run(begin_import, client_id, later).understood(Choices()).sittings()
    assert (sitting.day, sitting.summary) == EXPECTED[1]


@pytest.mark.parametrize("title", ["PHQ-2", "PHQ-8 scores", "GAD2"])
def test_a_short_form_is_not_taken_for_the_questionnaire_that_it_is_named_after(tmp_path, title):
    for content in (f"{title}\n\nDate,Score\n2026-03-14,4", {title: [["Date", "Score"], [DAY, 4]]}):
        with pytest.raises(Refusal):
            read(tmp_path, content)
