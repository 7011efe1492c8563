import re

import pytest

from core.chart.findings.review import finish_review
from core.chart.risks.items import open_item, set_managed
from core.chart.techniques import Use, record_use
from core.documents import drafts, editing
from core.domain.document import Kind
from core.domain.errors import Refusal
from core.domain.vocabulary import Status
from core.workflows.session_removal import delete_session
from core.workflows.write_up import write_up_of
from tests.support.write_ups import Course


@pytest.fixture
def course(records):
    return Course(records, records.client())


def held(course, ago, severity=4, use=None):
    session_id = course.session("situation | Said I am no good at anything.", ago)
    course.records.finding(session_id, "I am no good at anything", severity=severity)
    if use:
        course.run(record_use, session_id, use)
    course.run(finish_review, session_id)
    return session_id


def plan(course):
    return course.run(drafts.current, course.client_id, Kind.SESSION_PLAN)


def lines(course, title=None):
    return course.records.entries(plan(course), title)


@pytest.mark.parametrize("minutes", [None, 25, 90])
def test_the_agenda_fills_the_session_exactly(course, minutes):
    if minutes:
        course.session(f"setting | S1, {minutes} min.\nhomework | HW: [[task: swim]].", 7)
        course.run(open_item, course.client_id, "suicide", "Passive thoughts")
    timed = [int(re.match(r"\d+", line)[0]) for line in lines(course, "Agenda")]
    assert sum(timed) == (minutes or 50) and min(timed) > 0


def test_the_plan_uses_the_clients_words_drops_what_failed_and_moves_on(course):
    held(course, 21, use=Use("describe_the_act", "labeling", 90, 90))
    target = " ".join(lines(course, "Target and technique"))
    assert "Continuum: not tried yet" in target and "Leave out describe the act" in target
    assert any(
        "‘Said I am no good" not in s and "‘I am no good at anything’" in s
        for s in lines(course, "Steps")
    )
    held(course, 14, use=Use("continuum", "labeling", 90, 40))
    assert "Continuum: helped 1 of 1 time." in lines(course)
    held(course, 7, severity=1)
    assert "staying well" in " ".join(lines(course, "Target and technique"))


def test_a_danger_rules_out_experiments_and_sets_each_new_task_apart(course):
    held(course, 14, use=Use("experiment", "labeling", 90, 40))
    assert any(line.startswith("Behavioural experiment") for line in lines(course))
    item = course.run(open_item, course.client_id, "abuse", "He checks my phone")
    assert lines(course, "Target and technique")[0].startswith("Safety")
    course.run(set_managed, item, True)
    assert "experiment" not in " ".join(lines(course)).lower()
    assert "He checks my phone" in lines(course, "Homework options")[0]
    session_id = course.session("homework | HW: [[task: go out late]].")
    [task] = course.proposals(session_id)
    assert task.status is Status.SUGGESTED and "He checks my phone" in task.caution


def test_the_write_up_shows_what_was_planned_and_not_done_and_the_plan_is_then_kept(course):
    held(course, 7)
    first = plan(course)
    course.run(editing.write_entry, first, "agenda", "a", "Letter to the landlord")
    course.run(editing.write_entry, first, "agenda", "b", "Sleep diary")
    before = course.records.entries(first)
    recap = "denial | Denies SI.\nproblem | Went through the sleep diary."
    not_done = course.run(write_up_of, course.session(recap)).not_done
    assert not_done == ["new homework", "describe the act", "Letter to the landlord"]
    assert plan(course) != first and "Sleep diary" not in lines(course)
    assert course.records.entries(first) == before and not course.records.document(first).stale
    with pytest.raises(Refusal, match="stays as it was"):
        course.run(drafts.redraft, first)


def test_a_session_can_be_deleted_after_the_plan_for_an_earlier_one_was_used(course, records):
    plan = course.run(drafts.start_document, course.client_id, Kind.SESSION_PLAN)
    course.session("situation | One week.", ago=7)
    course.run(delete_session, course.session("situation | Another week."))
    assert records.document(plan).occasion == "Before session 1"
