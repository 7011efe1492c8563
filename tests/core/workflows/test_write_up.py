import json
from dataclasses import replace
from datetime import date, timedelta

import pytest

from core.chart.clients import change_client
from core.chart.facts.decided import sentences_of
from core.chart.homework import homework_of
from core.chart.risks.items import risk_items
from core.chart.sessions import corrections
from core.chart.sessions.record import sessions_of
from core.chart.techniques import uses_of
from core.documents import editing, templates
from core.documents.as_text import as_text
from core.domain.errors import Refusal
from core.domain.facts import NewTask, Score
from core.domain.vocabulary import Outcome, Status
from core.reading.analysis import analyse
from core.vault import settings
from core.vault.legal_hold import set_legal_hold
from core.vault.tables import Session
from core.workflows import session_removal, write_up
from core.workflows.erasure import drop_session_text, erase_client
from core.workflows.export.record_file import add_record, export_record, read_record
from core.workflows.write_up import Decide, Move, Unsaved
from tests.support.records import days_ago, turns
from tests.support.write_ups import Course

RECAP = """
    setting | S1, 50 min, video.
    score | PHQ-9 [[total: 18]] (item 9 = [[item9: 0]]), ISI [[total: 20]].
    medication | On [[med: sertraline 50mg]].
    thought | "[[thought: I am useless]]" [[belief: 90]]%.
    intervention continuum | Drew a line, [[belief_after: 50]] after.
    mental_state | Tearful.
    denial | Denies SI.
    impression | Imp: [[dx: depression]].
    goal | Wants to [[goal: work again]].
    homework | HW: [[task: swim Tues]], [[task: call Jo]], [[task: read the leaflet]].
    next_time appointment | See in [[appt: 3 wks]], to [[next: look at sleep]].
"""


def record_of(course):
    details, brief = course.details, course.brief
    return (
        (details.medication, details.diagnoses, details.goals, details.next_appointment),
        [trend.points for trend in brief.patterns.trends],
        [(task.set.task, task.set.outcome) for task in course.run(homework_of, course.client_id)],
        [each.technique.key for each in brief.patterns.techniques],
    )


def test_one_action_enters_all_that_the_recap_says_and_nothing_before_it(course):
    empty = record_of(course)
    session_id = course.session(RECAP, ago=7, confirm=False)
    assert record_of(course) == empty
    course.confirm_the_rest(session_id)
    details, brief = course.details, course.brief
    assert (details.medication, details.diagnoses, details.goals) == (
        "Sertraline 50mg",
        "depression",
        ("work again",),
    )
    assert details.next_appointment.date() == date.today() + timedelta(weeks=2)
    assert [trend.latest for trend in brief.patterns.trends] == ["PHQ-9 18", "ISI 20"]
    assert [task.set.task for task in brief.homework] == [
        "swim Tues",
        "call Jo",
        "read the leaflet",
    ]
    assert brief.patterns.techniques[0].helped_with == {"labeling"}
    assert "Look at sleep" in brief.plan.agenda and "Labelling" not in str(brief.plan.agenda)
    assert (brief.last.occasion, brief.last.reviewed) == ("Session 1 · 50 min · by video", True)


def test_the_note_holds_each_sentence_once_and_repeats_nothing_from_the_record(course):
    assert course.note(course.session(RECAP)) == {
        "Subjective": ["On sertraline 50mg.", '"I am useless" 90%.', "Wants to work again."],
        "Objective": ["PHQ-9 18 (item 9 = 0), ISI 20.", "Drew a line, 50 after."],
        "Assessment": ["Labelling: I am useless."],
        "Plan": ["HW: swim Tues, call Jo, read the leaflet.", "See in 3 wks, to look at sleep."],
        "Mental state": ["Tearful."],
        "Risk assessment": ["Denies SI."],
        "Clinical impression": ["Depression."],
        "Session details": ["S1, 50 min, video."],
    }


def test_a_template_that_leaves_a_part_out_still_loses_no_sentence(course):
    course.run(templates.save_note_template, "Short", [("All", ["plan"])])
    course.run(settings.change, default_note_template="Short")
    assert sum(map(len, course.note(course.session(RECAP, confirm=False)).values())) == 11


def test_dismissing_what_was_confirmed_takes_it_out_again(course):
    course.run(
        change_client,
        course.client_id,
        replace(course.details, medication="Metformin, sertraline 25 mg"),
    )
    before, session_id = record_of(course), course.session(RECAP)
    assert course.details.medication == "Metformin, Sertraline 50mg"
    steps = [Decide(each.key, Status.DISMISSED) for each in course.proposals(session_id)]
    course.run(write_up.take_steps, session_id, steps)
    assert record_of(course) == before


def test_deleting_or_moving_a_session_leaves_nothing_of_it_with_the_client(course, records):
    before = record_of(course)
    course.run(session_removal.delete_session, course.session(RECAP))
    assert record_of(course) == before
    other = Course(records, records.client("Bo"))
    session_id = course.session(RECAP)
    course.run(session_removal.move_session, session_id, other.client_id)
    assert record_of(course) == before
    other.confirm_the_rest(session_id)
    assert (other.details.medication, len(other.brief.patterns.trends)) == ("Sertraline 50mg", 2)


def test_a_corrected_score_replaces_the_old_one_and_follows_the_date(course, toolkit):
    session_id = course.session(RECAP)
    corrected = turns(toolkit.sorter.taught(RECAP.replace("18", "8")))
    course.run(corrections.correct_session, session_id, days_ago(0), corrected)
    course.records.read(course.client_id)
    waiting = [p.title for p in course.proposals(session_id) if p.status is Status.SUGGESTED]
    assert (waiting, course.brief.last.reviewed) == (["PHQ-9 8"], False)
    assert [trend.latest for trend in course.brief.patterns.trends] == ["ISI 20"]
    course.confirm_the_rest(session_id)
    course.run(corrections.correct_session, session_id, days_ago(3), corrected)
    assert course.brief.patterns.trends[0].points == [(days_ago(3), 8)]


def correct(course, session_id, recap):
    corrected = turns(course.records.toolkit.sorter.taught(recap))
    course.run(corrections.correct_session, session_id, days_ago(0), corrected)
    course.records.read(course.client_id)


def test_mending_a_typo_keeps_the_record_and_mending_a_rating_replaces_it(course):
    session_id = course.session(RECAP)
    before = record_of(course)
    correct(course, session_id, RECAP.replace("On [[", "Is on [[").replace("S1,", "S 1,"))
    assert (record_of(course), course.brief.last.reviewed) == (before, True)
    correct(course, session_id, RECAP.replace("[[belief: 90]]", "[[belief: 70]]"))
    course.confirm_the_rest(session_id)
    assert [view.use.belief_before for view in course.run(uses_of, course.client_id)] == [70]


def test_text_added_after_the_old_was_dropped_takes_nothing_out_of_the_record(course):
    session_id = course.session(RECAP)
    before = record_of(course)
    course.run(drop_session_text, course.client_id)
    correct(course, session_id, "emotion | Added later.")
    assert record_of(course) == before


def test_rewording_a_task_keeps_its_outcome(course):
    session_id = course.session(RECAP, ago=7)
    course.session("review | [[done: Swam]].")
    course.decide(session_id, "Homework", fact=NewTask("swim on Tuesday"))
    assert record_of(course)[2][0] == ("swim on Tuesday", Outcome.DONE)


@pytest.mark.parametrize("moved", [0, 1])
@pytest.mark.parametrize("status", [Status.CONFIRMED, Status.DISMISSED])
def test_a_review_of_homework_never_ties_two_clients_together(course, records, moved, status):
    sessions = [
        course.session(RECAP, ago=7),
        course.session("review | [[done: Swam]].", confirm=False),
    ]
    course.decide(sessions[1], "Last homework", status)
    other = Course(records, records.client("Bo"))
    course.run(session_removal.move_session, sessions[moved], other.client_id)
    assert course.proposals(sessions[1]) == []
    assert {outcome for each in (course, other) for _, outcome in record_of(each)[2]} == {None}


def test_a_late_write_up_leaves_a_newer_appointment_alone(course):
    course.session("appointment | See in [[appt: 1 wk]].")
    course.session("appointment | See in [[appt: 6 wks]].", ago=14)
    assert course.details.next_appointment.date() == days_ago(-7)


def test_a_dismissal_does_not_pass_to_another_reading_of_the_same_words(course, vault, toolkit):
    def typed(kind, *steps):
        said = tuple(turns(toolkit.sorter.taught(f"{kind} suicide | Took the tablets.")))
        unsaved = Unsaved(course.client_id, "new", days_ago(0), "", said, steps)
        return vault.rehearse(write_up.as_if_saved, unsaved, analyse(said, toolkit)).proposals[0]

    dismissal = Decide(typed("past_risk").key, Status.DISMISSED)
    assert typed("past_risk", dismissal).status is Status.DISMISSED
    assert typed("danger", dismissal).status is Status.SUGGESTED


def test_a_changed_proposal_is_checked_like_any_other_input(course):
    session_id = course.session(RECAP, confirm=False)
    with pytest.raises(Refusal, match="0 to 27"):
        course.decide(session_id, "PHQ-9", fact=Score("phq9", 99))
    course.decide(session_id, "PHQ-9", fact=Score("phq9", 19, 2))
    assert (course.brief.patterns.trends[0].latest, len(course.brief.open_risks)) == ("PHQ-9 19", 1)


def test_under_legal_hold_nothing_that_was_confirmed_can_be_taken_out(course):
    session_id = course.session(RECAP)
    course.run(set_legal_hold, course.client_id, True)
    with pytest.raises(Refusal, match="legal hold"):
        course.decide(session_id, "Homework", Status.DISMISSED)


@pytest.mark.parametrize(
    ("review", "outcomes"),
    [
        (
            "[[done: swam]], [[undone: didn't ring her sister Jo]]",
            [Outcome.DONE, Outcome.NOT_DONE, None],
        ),
        ("HW [[undone: not done]]", [Outcome.NOT_DONE] * 3),
        ("HW [[partly: partly done]] - [[done: read it]]", [None, None, Outcome.DONE]),
        ("[[done: Went to the cinema]]", [None] * 3),
    ],
)
def test_the_last_homework_is_reviewed_task_by_task(course, review, outcomes):
    course.session(RECAP, ago=7)
    course.session(f"review | {review}")
    assert [task.set.outcome for task in course.run(homework_of, course.client_id)] == outcomes


def test_the_newest_word_on_a_medicine_wins_whenever_it_is_written_up(course):
    course.session("medication | Now [[med: sertraline 100mg]].")
    course.session(RECAP, ago=30)
    assert course.details.medication == "Sertraline 100mg"
    assert course.proposals(course.session("medication | [[med: Sertraline 100 mg]] still.")) == []


def test_a_date_that_could_be_either_is_asked_about(course):
    monday = next(n for n in range(7) if days_ago(n).weekday() == 0)
    session_id = course.session("appointment | See [[appt: next Sunday]].", ago=monday)
    assert course.details.next_appointment is None
    with pytest.raises(Refusal, match="which day"):
        course.decide(session_id, "Next appointment")


def test_a_preview_is_what_saving_gives_and_leaves_no_trace(course, vault, toolkit):
    typed = tuple(turns(toolkit.sorter.taught(RECAP + "ideation suicide | Wants to die.")))
    unsaved, analysis = (
        Unsaved(course.client_id, "new", days_ago(0), "", typed),
        analyse(typed, toolkit),
    )
    before = course.run(export_record, course.client_id)
    first = vault.rehearse(write_up.as_if_saved, unsaved, analysis)
    moved = first.note.section("mental_state").entries[0]
    steps = (
        *write_up.confirming_the_rest(first.proposals),
        Move(moved.key, "note1"),
        Decide("gone", Status.CONFIRMED),
    )
    preview = vault.rehearse(write_up.as_if_saved, replace(unsaved, steps=steps), analysis)
    assert course.run(export_record, course.client_id) == before
    saved = course.run(
        write_up.write_up_of, course.run(write_up.save, replace(unsaved, steps=steps), analysis)
    )
    assert "Tearful." in course.note("new")["Objective"]
    assert [e.text for e in saved.note.entries()] == [e.text for e in preview.note.entries()]
    assert [(p.key, p.status) for p in saved.proposals] == [
        (p.key, p.status) for p in preview.proposals
    ]
    assert [p.title for p in saved.proposals if p.status is Status.SUGGESTED] == ["Risk: Suicide"]


def test_a_contact_is_screened_and_kept_but_is_no_numbered_session(course):
    course.session(RECAP, ago=1)
    call = course.session(
        "contact | TC to ct.\nideation suicide | Thoughts of dying.", confirm=False
    )
    course.session("contact | Rang again.", confirm=False)
    titles = [session.title for session in course.run(sessions_of, course.client_id)]
    assert titles == ["Session 1", "Phone call", "Phone call 2"]
    assert course.brief.subtitle.startswith("Before session 2") and course.brief.open_risks
    assert course.brief.since[0] == (days_ago(0), "Phone call: Thoughts of dying.")
    note = course.records.document(course.run(write_up.finished_note, call))
    assert note.title == "Contact note" and "Not documented" not in as_text(note)
    course.decide(call, "Phone call", Status.DISMISSED)
    assert course.brief.subtitle.startswith("Before session 3")


def test_signing_with_a_risk_open_and_no_assessment_asks_first(course):
    first = course.session("ideation suicide | Thoughts of dying.", ago=7)
    assert course.run(editing.unassessed_risks, course.run(write_up.finished_note, first))
    note = course.run(write_up.finished_note, course.session("emotion | A better week."))
    with pytest.raises(editing.RiskUnassessed):
        course.run(editing.sign, note, "A. Rao", "Therapist")
    course.run(editing.sign, note, "A. Rao", "Therapist", risk_assessment="Asked; no thoughts.")
    assert course.records.entries(note, "Risk assessment") == ["Asked; no thoughts."]


def test_a_heading_never_denies_what_the_writer_put_under_another(course):
    course.session("ideation suicide | Thoughts of dying.", ago=7)
    note = course.run(
        write_up.finished_note, course.session("denial | S: Denies SI.\nmental_state | O: Calm.")
    )
    course.run(editing.sign, note, "A. Rao", "Therapist")
    text = as_text(course.records.document(note))
    assert "MENTAL STATE\nSee Objective" in text and "RISK ASSESSMENT\nSee Subjective" in text


def test_with_suggestions_off_labels_sort_the_note_and_no_model_reads_it(records, toolkit):
    course = Course(records, records.client(suggestions=False))
    session_id = course.session("problem | Tired. GAD-7 9.\ndenial | Risk: denies SI.")
    assert course.note(session_id) == {
        "Subjective": ["Tired."],
        "Objective": ["GAD-7 9."],
        "Risk assessment": ["Denies SI."],
    }
    assert (course.brief.patterns.trends[0].latest, toolkit.sorter.seen) == ("GAD-7 9", [])


def test_dropping_the_text_drops_its_sentences_too(course):
    session_id = course.session(RECAP)
    course.run(drop_session_text, course.client_id)
    assert b"Tearful" not in course.run(export_record, course.client_id)
    assert len(course.proposals(session_id)) > 10


def test_a_recap_from_format_one_is_sorted_but_not_screened_again(course, records, tmp_path):
    session_id = records.session(
        course.client_id,
        records.toolkit.sorter.taught("ideation suicide | Wants to die."),
        read=False,
    )
    course.run(lambda db: db.get(Session, session_id).sqlmodel_update({"coverage": "whole"}))
    record = json.loads(course.run(export_record, course.client_id)) | {"version": 1}
    del record["tables"]["decision"]
    (tmp_path / "old.json").write_text(json.dumps(record))
    erase_client(records.vault, course.client_id)
    records.read(course.run(add_record, read_record(tmp_path / "old.json")))
    assert course.run(sentences_of, session_id)[0].kind == "ideation"
    assert course.run(risk_items, course.client_id) == []
