import pytest

from core.chart.risks.items import close_item, open_item, reopen_item, risk_items
from core.chart.sessions.record import turns_of
from core.documents import drafts, editing
from core.documents.as_text import as_text
from core.domain.document import Kind
from core.domain.errors import Refusal
from core.domain.turns import Quote, Span
from core.domain.vocabulary import Role, Status
from desktop.shared import exporting
from tests.support.records import days_ago, pdf_text

CRISIS = """
    score | PHQ-9 [[total: 22]], item 9 = [[item9: 2]].
    ideation suicide | Thoughts of dying most nights.
    danger suicide | Counted 32 tablets.
    safeguard | Sister has them now.
"""


@pytest.fixture
def later(course):
    course.session("denial | Denies SI.", ago=21)
    course.session(CRISIS, ago=14)
    course.session("contact | TC.\ndenial | No thoughts since.", ago=10)
    return course.session("ideation suicide | Fleeting thoughts.\nideation medical | Faint.", ago=7)


def test_one_episode_is_one_item_with_its_gravest_words_and_what_was_done(course, later):
    suicide, _ = course.brief.open_risks
    assert suicide.gravest == [(days_ago(14), "Counted 32 tablets.")]
    assert suicide.done == [(days_ago(14), "Sister has them now.")]
    assert [words for _, words in suicide.history] == [
        "Thoughts of dying most nights.",
        "PHQ-9 22, item 9 = 2.",
        "No thoughts since.",
        "Fleeting thoughts.",
    ]


def test_an_episode_closes_and_opens_as_one_and_a_new_one_starts_afresh(course, later):
    first = course.brief.open_risks[0]
    course.run(close_item, first.id, "Settled.", keep_as_history=True)
    assert [
        [risk.kind for risk in risks]
        for risks in (course.brief.open_risks, course.brief.risk_history)
    ] == [["medical"], ["suicide"]]
    assert "32 tablets" in course.brief.risk_history[0].told["Most serious"]
    course.session("ideation suicide | Thoughts are back.")
    assert course.brief.open_risks[0].history == [(days_ago(0), "Thoughts are back.")]
    course.run(reopen_item, first.id)
    assert len(course.brief.open_risks[0].items) == 3


def test_closing_an_episode_never_closes_words_that_were_not_shown(course, later):
    shown = course.brief.open_risks[0]
    course.session("danger suicide | Has bought more.")
    with pytest.raises(Refusal, match="flagged since"):
        course.run(close_item, shown.id, "Settled.", seen=shown.items)


def test_a_false_alarm_leaves_the_rest_open_and_reaches_no_document(course, later):
    course.decide(later, "Risk: Medical", Status.DISMISSED)
    assert [risk.kind for risk in course.brief.open_risks] == ["suicide"]
    printed = " ".join(map(as_text, course.records.every_document(course.client_id)))
    printed += pdf_text(course.run(exporting.course_summary, course.client_id).render().data)
    assert not any(words in printed for words in ("False alarm", "Flagged", "Closed", "Medical"))
    course.decide(later, "Risk: Medical")
    assert {risk.closing_note for risk in course.run(risk_items, course.client_id)} == {""}


def test_the_brief_gives_the_safety_plan_once_it_is_more_than_the_contacts_offered(records):
    client_id = records.client(doctor="Dr Rao 0123", emergency_contact="Jo 0456")
    records.session(client_id, "Client: I want to end my life.")
    plan = records.vault.run(drafts.start_document, client_id, Kind.SAFETY_PLAN)
    assert records.entries(plan) == ["Jo 0456", "Doctor: Dr Rao 0123"]
    assert records.brief(client_id).safety_plan == {}
    records.vault.run(editing.write_entry, plan, "alone", "own", "Walk")
    short = records.brief(client_id).safety_plan_in_short
    assert "by myself: Walk." in short and "Jo 0456" in short


def test_a_quote_of_two_sentences_does_not_repeat_the_one_that_is_told_already(course):
    session_id = course.session("score | PHQ-9 [[total: 8]].\nideation suicide | Wants to die.")
    (turn,) = course.run(turns_of, session_id)
    both = Quote(Span(0, 0, len(turn.text), turn.text), Role.RECAP, 1)
    course.run(open_item, course.client_id, "suicide", "", session_id=session_id, quote=both)
    told = course.brief.open_risks[0].told["Course"]
    assert (told.count("Wants to die."), told.count("PHQ-9 8.")) == (1, 1)
