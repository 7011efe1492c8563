from dataclasses import replace
from datetime import date, timedelta

import pytest

from core.chart.clients import change_client, client_view
from core.chart.measures.trends import add_sittings
from core.chart.treatment import Step, Terms, set_terms, steps_of, terms_of
from core.documents import drafts, editing
from core.domain.dates import long_date
from core.domain.document import Kind
from core.domain.errors import Refusal
from core.domain.instruments import score
from core.vault.tables import Client
from tests.support.records import days_ago

SIGNER = ("Ana Rao", "Therapist")
SLEEP = "Sleep through the night"


def agree(course, *steps, sessions=12, review=None):
    review = review or course.run(terms_of, course.client_id).review_on
    course.run(set_terms, course.client_id, Terms(steps, sessions, review))


def review_on(course):
    return course.run(client_view, course.client_id).review_on


def test_the_plan_is_made_from_the_record_and_the_intake_alone(course, records):
    course.session("problem | PC: low mood, waking at four.", ago=14)
    course.session("problem | Bad cold this week.", ago=7)
    sittings = [score("phq9", days_ago(ago), [None] * 9, n) for ago, n in ((14, 18), (0, 12))]
    course.run(add_sittings, course.client_id, sittings)
    agree(course, Step(SLEEP, "Six hours on five nights"), Step(SLEEP, instrument="phq9", aim=9))
    plan = course.run(drafts.start_document, course.client_id, Kind.TREATMENT_PLAN)
    problems = records.entries(plan, "Problems")
    assert problems[0] == "Low mood, waking at four." and "cold" not in " ".join(problems)
    assert records.entries(plan, "Goals and objectives") == [
        f"{SLEEP}.",
        "Six hours on five nights.",
        "PHQ-9 of 9 or less (now 12, from 18).",
    ]
    assert records.entries(plan, "Expected length") == ["12 sessions; 2 attended so far."]
    assert course.details.goals == (SLEEP,)
    assert course.brief.subtitle.startswith("Before session 3 of 12")


def test_a_review_stays_due_until_the_plan_is_signed_again(course, records):
    agree(course, Step(SLEEP, "Six hours"))
    course.run(lambda db: setattr(db.get(Client, course.client_id), "review_on", days_ago(1)))
    assert course.brief.at_a_glance["Treatment plan"] == f"Review due {long_date(days_ago(1))}"
    agree(course, Step(SLEEP, "Seven hours"))
    plan = course.run(drafts.start_document, course.client_id, Kind.TREATMENT_PLAN)
    assert review_on(course) == days_ago(1)
    course.run(editing.sign, plan, *SIGNER)
    assert review_on(course) == date.today() + timedelta(weeks=6)
    assert "Treatment plan" not in course.brief.at_a_glance


def test_the_review_falls_due_on_the_day_that_was_signed(course, records):
    agree(course, Step(SLEEP, "Six hours"))
    plan = course.run(drafts.start_document, course.client_id, Kind.TREATMENT_PLAN)
    (entry,) = records.document(plan).content.section("review").entries
    course.run(editing.write_entry, plan, "review", entry.key, "When things settle")
    with pytest.raises(Refusal, match="review date"):
        course.run(editing.sign, plan, *SIGNER)
    course.run(editing.write_entry, plan, "review", entry.key, "In 4 weeks")
    course.run(editing.sign, plan, *SIGNER)
    assert review_on(course) == date.today() + timedelta(weeks=4)


def test_the_brief_counts_the_notes_that_tick_each_goal(course):
    agree(course, Step(SLEEP), Step("Swim"))
    for ago, goals in ((14, [SLEEP]), (7, []), (0, [SLEEP])):
        note = course.run(drafts.start_note, course.session("situation | Swimming talk.", ago))
        course.run(editing.sign, note, *SIGNER, goals=goals)
    assert [goal.attention for goal in course.brief.goals] == [
        f"Addressed {long_date(date.today())}, and in 2 of the last 3 notes",
        "",
    ]


def test_an_objective_outlives_the_rewording_of_its_goal_and_goes_when_cleared(course):
    agree(course, step := Step(SLEEP, "Six hours"))
    course.run(change_client, course.client_id, replace(course.details, goals=("Sleep well",)))
    assert [(g.words, len(g.steps)) for g in course.brief.goals] == [("Sleep well", 0), (SLEEP, 1)]
    agree(course, replace(step, goal="Sleep well", words=""))
    assert course.run(steps_of, course.client_id) == []


@pytest.mark.parametrize(
    ("step", "cause"),
    [
        (Step("", "Six hours"), "which goal"),
        (Step(SLEEP, instrument="phq9"), "0 to 27"),
        (Step(SLEEP, instrument="gad7", aim=22), "0 to 21"),
        (Step(SLEEP, aim=5), "questionnaire"),
    ],
)
def test_an_objective_that_cannot_be_measured_is_refused(course, step, cause):
    with pytest.raises(Refusal, match=cause):
        agree(course, step)
