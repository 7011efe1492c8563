"""Every person here is fictional."""

import csv
from datetime import date, datetime, time, timedelta

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.chart.clients import client_view, find_client, identities
from core.chart.risks.items import risk_items
from core.domain.errors import Refusal
from core.text.written_dates import AmbiguousDates, Order
from core.workflows.moving_in.clients import plan
from core.workflows.moving_in.clients.columns import ClientFile
from core.workflows.moving_in.clients.plan import Answer, Choices, Fate, Plan, Present
from core.workflows.moving_in.clients.saving import Saved, present_in, save_clients

SOON = date.today() + timedelta(days=9)
BY_HAND = f"""Caseload, autumn,,,,,,,,,,,
Therapist: Dr Jane Roe,,,,,,,,,,,

No.,Client,D.O.B.,Ref,Mobile,Address 1,Town,Postcode,GP name,GP phone,Status,Fee,Next appt,Goals
1,"Lee, Ann",02/04/55,A-001,7700900123,1 Mill Lane,Leeds,LS1 4AB,Dr Shah,\
0113 496 0000,Active,£60,{SOON:%d/%m/%Y} 14:30,"1. Sleep
2. Swim"

2,"O'Brien, Seán, Jr.",23/11/1988,A-002,07700 900456,,,,,,Discharged,£60,TBC,
3,"LEE, Ann",02/04/1955,,,,,,,,,,,
Total: 3,,,,,,,,,,,
"""


@pytest.fixture
def planned(vault, tmp_path):
    def planned(text, **choices):
        file = text
        if isinstance(text, str):
            (file := tmp_path / "clients.csv").write_text(text, encoding="utf-8")
        choices = Choices(**{"suggestions": False} | choices)
        return Plan(ClientFile.read(file), vault.run(present_in), choices)

    return planned


def fates(planned):
    return [line.fate for line in planned.lines]


def view(vault, name):
    return vault.run(client_view, vault.run(find_client, name))


def test_a_list_kept_by_hand_comes_in_once(vault, planned):
    first = planned(BY_HAND)
    assert fates(first) == [Fate.NEW, Fate.NEW, Fate.PRESENT, Fate.LEFT_OUT]
    assert first.left_out == ["No.", "Fee"]
    assert vault.run(save_clients, first) == Saved(2, 0, 0)
    ann, sean = view(vault, "Ann Lee"), view(vault, "Seán O'Brien Jr.")
    assert (ann.details.birth_date, ann.details.record_number) == (date(1955, 4, 2), "A-001")
    assert (ann.details.phone, ann.details.address) == (
        "07700900123",
        "1 Mill Lane, Leeds, LS1 4AB",
    )
    assert (ann.details.doctor, ann.details.goals) == ("Dr Shah, 0113 496 0000", ("Sleep", "Swim"))
    assert ann.details.next_appointment == datetime.combine(SOON, time(14, 30))
    assert (ann.archived_on, sean.archived_on) == (None, date.today())
    assert "TBC" in first.lines[1].remarks[0]
    assert vault.run(save_clients, planned(BY_HAND)) == Saved(0, 0, 0)


def test_a_product_export_gives_the_clients_own_details(planned):
    (line,) = planned(
        "Client ID;Legal First Name;Preferred Name;Middle Name;Last Name;"
        "Date of Birth (MM/DD/YYYY);"
        "Cell Phone;Phone Type;Email Address;Street;City;State;Zip Code;Primary Clinician Name;"
        "Emergency Contact Name;Emergency Contact Phone;Insurance ID;Pronouns;Current Medications;"
        "Diagnosis Code;Is Active\n"
        "1042.0;Maria;Mia;Luz;Ortiz;12/31/1990;7705550123.0;Cell;m@example.org;4 Elm St;Salem;MA;"
        "1970;Jane Roe;Leo Ortiz;555-0100;X99;she/her;None;F41.1;No\n"
    ).lines
    details = line.listing.details
    assert (details.name, details.record_number) == ("Maria Luz Ortiz", "1042")
    assert (details.birth_date, details.phone) == (date(1990, 12, 31), "7705550123")
    assert details.address == "4 Elm St, Salem, MA, 01970"
    assert details.emergency_contact == "Leo Ortiz, 555-0100"
    assert (details.pronouns, details.medication, details.diagnoses) == ("she/her", "None", "F41.1")
    assert line.listing.has_ended


def test_a_workbook_with_grouped_headings_and_several_sheets(planned, tmp_path):
    book = openpyxl.Workbook()
    book.active.title = "Current"
    book.active.append(["Client", None, None, None, "Emergency contact"])
    book.active.append(["Name", "Surname", "DOB", "Phone", "Name", "Phone"])
    book.active.append(["Ann", "Lee", datetime(1990, 4, 2), 4.47701e19, "Tom Lee", "555 0100"])
    for title, rows in (
        ("Discharged", [["Name", "DOB"], ["Bo Ray", 20000], ["Name", "DOB"]]),
        ("Fees", [["Month", "Sum"], ["May", 4]]),
    ):
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(file := tmp_path / "clients.xlsx")
    ann, bo, again = (line.listing for line in planned(file).lines)
    assert (ann.details.name, ann.details.emergency_contact) == ("Ann Lee", "Tom Lee, 555 0100")
    assert (ann.details.phone, ann.has_ended) == ("", False)
    assert (bo.place, bo.details.birth_date, bo.has_ended) == (
        "Discharged 2",
        date(1954, 10, 3),
        True,
    )
    assert not again.details.name
    assert planned(file).left_out == ["the sheet “Fees”"]
    with pytest.raises(plan.BadCells, match="Row Current 3"):
        planned(file).require_settled()
    planned(file, skips_bad_cells=True).require_settled()


def test_a_heading_row_of_discharged_clients_archives_those_under_it(planned):
    lines = planned(
        "Name,Phone\nAnn Lee,1\nDISCHARGED\nBo Ray,2\nCurrent clients\nCy Old,3\n"
    ).lines
    listed = [(x.listing.details.name, x.listing.has_ended) for x in lines if x.fate is Fate.NEW]
    assert listed == [("Ann Lee", False), ("Bo Ray", True), ("Cy Old", False)]


def test_a_list_with_no_headings_loses_no_row(planned):
    text = "Ann Lee,1990-04-02\nBo Ray,1980-01-01\n"
    with pytest.raises(Refusal, match="No column was understood as a name"):
        planned(text).require_settled()
    assert fates(planned(text, columns={"[A]": "name", "[B]": "birth_date"})) == [Fate.NEW] * 2


def test_other_peoples_details_and_remarks_are_not_the_clients(planned):
    found = planned(
        "Name,Phone,Mum's phone,Contact name,Contact phone,Consent to tell GP\n"
        "Count Orlok,1,2,Tom Lee,3,Yes\nNB: ring everyone\nTotal clients,1\n"
    )
    assert fates(found) == [Fate.NEW, Fate.LEFT_OUT, Fate.LEFT_OUT]
    assert (found.changes["2"].details.phone, len(found.left_out)) == ("1", 4)


def test_a_long_cell_is_kept_whole(planned):
    (line,) = planned(f"Name,Diagnosis\nAnn Lee,{'word ' * 400}end\n").lines
    assert line.listing.details.diagnoses.endswith("word end")


def test_agreement_is_never_assumed(planned):
    text = "Name,AI consent,Suggestions agreed\nAnn Lee,Yes,Yes\nBo Ray,Yes,pending\nCy Fox,Yes,\n"
    with pytest.raises(plan.AgreementUnknown, match="1 new client"):
        planned(text, suggestions=None).require_settled()
    agreed = planned(text, suggestions=True)
    assert [each.details.suggestions for each in agreed.changes.values()] == [True, False, True]
    assert agreed.left_out == ["AI consent"]


def test_dates_that_read_two_ways_are_asked_about(planned):
    text = "Name,Born\nAnn Lee,02/04/1990\n"
    with pytest.raises(AmbiguousDates):
        planned(text).require_settled()
    assert planned(text, order=Order.MONTH).changes["2"].details.birth_date == date(1990, 2, 4)


def test_a_present_client_is_filled_in_and_never_overwritten(vault, records, planned):
    records.client("Ann Lee", record_number="007", phone="555 0100")
    text = "Name,MRN,Phone,Pronouns,Suggestions\nLee Ann,7,555 0199,she/her,No\n"
    assert "phone, agreement to suggestions" in planned(text).lines[0].remarks[-1]
    assert vault.run(save_clients, planned(text)) == Saved(0, 1, 0)
    details = view(vault, "Ann Lee").details
    assert (details.phone, details.pronouns, details.suggestions) == ("555 0100", "she/her", True)


@pytest.mark.parametrize(
    ("row", "answers"),
    [
        ("Anne Lee,,,1", (Answer.SAME, Answer.SOMEONE_ELSE)),
        ("Ann Marie Lee,,1990-04-02,1", (Answer.SAME, Answer.SOMEONE_ELSE)),
        ("Ann Lee,B2,,1", (Answer.SAME, Answer.SOMEONE_ELSE)),
        ("Ann Lee,,,1", (Answer.SAME,)),
        ("Ann Lee,,1961-01-01,1", (Answer.SAME,)),
        ("Bo Ray,A1,,1", (Answer.SAME,)),
    ],
)
def test_a_row_that_may_be_a_present_client_is_asked_about(vault, records, planned, row, answers):
    records.client("Ann Lee", record_number="A1", birth_date=date(1990, 4, 2))
    text = f"Name,Ref,DOB,Phone\nCy Fox,,,\n{row}\n"
    assert (planned(text).lines[1].fate, planned(text).lines[1].answers) == (Fate.ASK, answers)
    with pytest.raises(plan.WhoIsThis):
        vault.run(save_clients, planned(text))
    assert len(vault.run(identities)) == 1
    vault.run(save_clients, planned(text, answers={"3": answers[-1]}))
    assert len(vault.run(identities)) == 1 + len(answers)


def test_scores_come_in_with_their_own_dates(vault, planned):
    text = (
        "Name,Status,Intake date,PHQ-9 at intake,PHQ-9 item 9 at intake,CORE-10 baseline,"
        "Last seen,Latest PHQ-9,GAD-7,GAD-7 date\n"
        "Ann Lee,Closed,2025-03-14,18,1,22,2025-09-01,6,9,2025-04-01\nBo Ray,,,DNA,,,,,,\n"
    )
    first = planned(text)
    assert first.left_out == ["Last seen", "Latest PHQ-9 (no column gives its date)"]
    scores = {(s.instrument, s.total, str(s.day)) for s in first.changes["2"].sittings}
    assert scores == {
        ("phq9", 18, "2025-03-14"),
        ("core10", 22, "2025-03-14"),
        ("gad7", 9, "2025-04-01"),
    }
    assert vault.run(save_clients, first) == Saved(2, 0, 3)
    ann = view(vault, "Ann Lee")
    assert ([r.kind for r in vault.run(risk_items, ann.id)], ann.archived_on) == (["suicide"], None)
    assert fates(planned(text)) == [Fate.PRESENT] * 2
    with pytest.raises(plan.WhoIsThis):
        planned(text, columns={"Last seen": "score_date"}).require_settled()
    dated = planned(text, columns={"Last seen": "score_date"}, answers={"2": Answer.SAME})
    assert vault.run(save_clients, dated) == Saved(0, 1, 1)


def test_a_bad_score_stops_the_whole_file(vault, planned):
    with pytest.raises(plan.BadCells, match="Row 3"):
        vault.run(
            save_clients, planned("Name,Date,PHQ-9\nAl Ng,2025-03-14,3\nBo Ray,2025-03-14,31")
        )
    assert not vault.run(identities)


def test_a_plan_from_before_a_change_is_refused(vault, records, planned):
    stale = planned("Name,Phone\nAnn Lee,1\n")
    records.client("Anne Lee")
    with pytest.raises(Refusal, match="has changed"):
        vault.run(save_clients, stale)


ROWS = st.tuples(
    st.sampled_from(["Ann Lee", "Lee, Ann", "Anne Lee", "Bo Ray", "Cy", ""]),
    st.sampled_from(["", "", "A1", "A2", "a-1"]),
    st.sampled_from(["", "1990-04-02", "1961-01-01"]),
    st.sampled_from(["", "555 0100", "555 0199"]),
)


@settings(max_examples=150)
@given(st.lists(ROWS, min_size=1, max_size=5))
def test_a_second_import_never_adds_a_client(tmp_path, rows):
    with (file := tmp_path / "clients.csv").open("w", newline="") as stream:
        csv.writer(stream).writerows([("Name", "Ref", "DOB", "Phone"), ("Di Fox",), *rows])
    read, choices = ClientFile.read(file), Choices(suggestions=False)
    first = Plan(read, Present({}, {}), choices)
    saved = {f"id {key}": change.details for key, change in first.changes.items()}
    if Fate.ASK not in fates(first):
        assert Fate.NEW not in fates(Plan(read, Present(saved, {}), choices))
