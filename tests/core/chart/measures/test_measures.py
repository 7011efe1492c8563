from datetime import date, datetime

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.chart.clients import Details
from core.chart.measures.importing import read_scores
from core.chart.measures.trends import add_sittings, trends_of
from core.domain.errors import Refusal
from core.domain.instruments import score
from core.text.sheets import AmbiguousDates
from core.workflows.caseload import caseload
from tests.support.records import days_ago

DAY, ZOE = date(2026, 3, 14), Details("Zoë Li", True, record_number="7")
BLANK = [None] * 9


@pytest.mark.parametrize(
    ("items", "summary"),
    [
        ([1, 1, 1, 1, 1, 0, 0, 0, 0], "PHQ-9 5 (mild)"),
        ([None, 1, 1, 1, 1, 0, 0, 0, 0], "PHQ-9 5 (mild; prorated)"),
        ([3] * 8 + [None], "PHQ-9 27 (severe; prorated; item 9: not recorded)"),
        ([None] * 3 + [2] * 6, "PHQ-9 (no total: more than two items blank; item 9: 2)"),
    ],
)
def test_scoring(items, summary):
    assert score("phq9", DAY, items).summary == summary


@pytest.mark.parametrize(
    ("items", "total"),
    [([4] * 9, None), (BLANK, 28), ([1] * 9, 10), ([*BLANK[1:], 3], 2), (BLANK, None)],
)
def test_impossible_scores_are_refused(items, total):
    with pytest.raises(Refusal):
        score("phq9", DAY, items, total)


def test_item_nine_opens_a_risk_item_whatever_the_total_and_only_once(records, vault):
    client_id = records.client(suggestions=False)
    sitting = score("phq9", DAY, [0] * 8 + [1])
    assert [vault.run(add_sittings, client_id, [sitting]) for _ in range(2)] == [1, 0]
    (risk,) = records.brief(client_id).open_risks
    assert (risk.day, risk.items[0].note.endswith("several days.")) == (DAY, True)


@pytest.mark.parametrize(
    ("totals", "change"),
    [
        ((15, 10), "no reliable change"),
        ((15, 9), "reliably better"),
        ((20, 6, 9, 12), "reliably worse"),
    ],
)
def test_reliable_change(records, vault, totals, change):
    client_id = records.client()
    vault.run(
        add_sittings,
        client_id,
        [score("phq9", days_ago(9 - n), BLANK, t) for n, t in enumerate(totals)],
    )
    assert vault.run(trends_of, [client_id])[client_id][0].change.startswith(change)
    assert bool(vault.run(caseload, date.today()).rows[0].worsening) == (change == "reliably worse")


def read(tmp_path, text, **options):
    (tmp_path / "scores.csv").write_bytes(text.encode("cp1252"))
    return [
        (s.day, s.summary) for s in read_scores(tmp_path / "scores.csv", ZOE, **options).sittings
    ]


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


def test_a_workbook_of_items(tmp_path):
    workbook = openpyxl.Workbook()
    workbook.active.append(["Date", *(f"GAD{number}" for number in range(1, 8))])
    workbook.active.append([datetime(2026, 3, 14), 1, 1, 1, 1, 1, 1, 2])
    workbook.save(tmp_path / "scores.xlsx")
    assert [
        (s.day, s.summary) for s in read_scores(tmp_path / "scores.xlsx", ZOE).sittings
    ] == EXPECTED[1:]


def test_a_date_that_reads_two_ways_is_never_guessed(tmp_path):
    with pytest.raises(AmbiguousDates, match="01/02/2026"):
        read(tmp_path, "Date,GAD-7\n01/02/2026,8")
    assert read(tmp_path, "Date,GAD-7\n01/02/2026,8", day_first=True)[0][0] == date(2026, 2, 1)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Date,PHQ-9\n2026-03-14,12\n2026-03-15,twelve", "Row 3: a score is not"),
        ("Date,PHQ-9\nMarch 2026,12", "Row 2: the date"),
        ("Date,Total\n2026-03-14,12", "PHQ-9 or GAD-7"),
        ("Name,Date,PHQ-9\nBo,2026-03-14,12", "this client's name"),
        ("Name,Record number,Date,PHQ-9\nZoë Li,8,2026-03-14,12", "this client's name"),
        ("Who,Date,PHQ-9\nA,2026-03-14,12\nB,2026-03-14,3", "two different scores"),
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


def test_a_given_total_stands_unless_it_took_a_blank_for_zero():
    items = [None, *[1] * 7, 0]
    assert [score("phq9", DAY, items, total).total for total in (10, 7)] == [10, 8]


def test_a_name_on_a_row_of_its_own_owns_the_rows_under_it(tmp_path):
    text = "Name,Date,GAD-7\nZoë Li,,\n,2026-03-14,8\nBo,,\n,2026-03-15,20"
    assert read(tmp_path, text) == EXPECTED[1:]


def test_a_date_inside_a_longer_one_is_still_ambiguous(tmp_path):
    with pytest.raises(AmbiguousDates):
        read(tmp_path, "Date,GAD-7\n2/12/2025,8\n12/12/2025,9")
