import pytest

from core.chart.findings.review import finish_review
from core.chart.homework import Task, save_homework
from core.chart.risks.items import open_item
from core.chart.techniques import Use
from core.documents import editing
from core.documents.worksheets.handing_out import enter_ratings, start_worksheet
from core.domain.document import WORKSHEETS, Kind
from core.domain.errors import Refusal
from core.workflows.caseload import caseload
from core.workflows.session_removal import delete_session
from desktop.shared import exporting
from tests.support.records import days_ago, pdf_pages


@pytest.fixture
def heard(course, records):
    said = "T: And then?\nC: I always ruin the whole meeting."
    session_id = records.session(course.client_id, said, ago=7)
    records.finding(session_id, "I always ruin the whole meeting", "overgeneralization")
    course.run(finish_review, session_id)
    return session_id


def sheet(course, kind=Kind.THOUGHT_RECORD, **options):
    return course.run(start_worksheet, course.client_id, kind, **options)


def helped(course):
    return {r.technique.key: r.summary for r in course.brief.patterns.techniques}


@pytest.mark.parametrize("kind", WORKSHEETS)
def test_a_blank_sheet_is_one_page_that_awaits_no_signature(course, records, heard, kind):
    sheet_id = sheet(course, kind, blank=True)
    (page,) = pdf_pages(course.run(exporting.document, sheet_id).render().data)
    assert records.entries(sheet_id) == [] and "Draft" not in page and "Not documented" not in page
    assert course.run(caseload, days_ago(0)).rows[0].unsigned == 0


def test_a_long_ladder_runs_on_and_loses_no_step(course):
    sheet_id = sheet(course, Kind.LADDER)
    for number in range(40):
        course.run(editing.write_entry, sheet_id, "steps", f"s{number}", f"Step {number}. " * 9)
    text = " ".join(pdf_pages(course.run(exporting.document, sheet_id).render().data))
    assert all(f"Step {number}." in text for number in range(40))


def test_a_sheet_starts_from_the_clients_words_and_then_stays_as_it_was_handed_out(
    course, records, heard
):
    course.run(save_homework, heard, Task("Ask one question in mtg", "They will laugh"))
    record, experiment = sheet(course), sheet(course, Kind.EXPERIMENT)
    assert records.entries(record) == ["“I always ruin the whole meeting.”"]
    assert records.entries(experiment) == ["They will laugh.", "Ask one question in meeting."]
    records.session(course.client_id, "Another week.")
    assert not records.document(record).stale
    course.run(delete_session, heard)
    assert records.entries(record) == []


def test_no_word_on_risk_goes_home(course, records):
    session_id = records.session(course.client_id, "T: Go on.\nC: I should just kill myself.")
    records.finding(session_id, "I should just kill myself", "should_statements")
    course.run(finish_review, session_id)
    assert records.entries(sheet(course)) == []


def test_a_client_in_danger_gets_a_sheet_with_nothing_on_it(course, records, heard):
    course.run(open_item, course.client_id, "abuse", "Partner reads her diary.")
    assert records.entries(sheet(course)) == []


def test_what_comes_back_counts_once_and_only_while_the_sheet_stands(course, records, heard):
    sheet_id, later = sheet(course), records.session(course.client_id, "Went over the sheet.")
    with pytest.raises(Refusal, match="rating"):
        course.run(enter_ratings, sheet_id, heard, Use(""))
    course.run(enter_ratings, sheet_id, heard, Use("", None, 90, 90))
    assert helped(course) == {"thought_record": "helped 0 of 1 time"}
    course.run(enter_ratings, sheet_id, later, Use("", None, 90, 40))
    assert helped(course) == {"thought_record": "helped 1 of 1 time"}
    assert records.document(sheet_id).came_back.session_id == later
    course.run(editing.delete_draft, sheet_id)
    assert helped(course) == {}
