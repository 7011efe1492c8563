from dataclasses import replace
from io import BytesIO
from itertools import combinations

import docx
import pytest

from core.chart.clients import change_client
from core.chart.diary.bookings import Slot, book
from core.chart.measures.trends import add_sittings
from core.chart.risks.items import open_item
from core.documents import editing
from core.documents.as_text import as_text
from core.documents.letters.starting import choose_topics, offer_for, start_letter
from core.domain.dates import long_date
from core.domain.document import LETTERS, Kind
from core.domain.errors import Refusal
from core.domain.instruments import score
from core.workflows.unconfirmed import unconfirmed_scores
from desktop.shared import exporting
from tests.support.records import days_ago, pdf_pages

# A word that only this topic may bring into a letter.
TELLS = {
    "problems": "waking early",
    "diagnoses": "dysthymia",
    "medication": "Sertraline",
    "scores": "PHQ-9",
    "goals": "allotment",
    "risk": "overdose",
}


@pytest.fixture
def treated(course):
    details = replace(
        course.details,
        doctor="Dr Ola Berg, Mill Surgery",
        diagnoses="dysthymia",
        medication="Sertraline 50mg",
        goals=("Back to the allotment",),
    )
    course.run(change_client, course.client_id, details)
    course.session("problem | Low, EMW.\nproblem | Thinks about an overdose at night.", ago=21)
    course.run(open_item, course.client_id, "suicide", "Thoughts of an overdose, no plan.")
    scored(course, 18, 9)
    return course


def scored(course, *totals, instrument="phq9"):
    items = [None] * 8 + [0] if instrument == "phq9" else []
    sittings = [score(instrument, days_ago(20 - n), items, t) for n, t in enumerate(totals)]
    course.run(add_sittings, course.client_id, sittings)


def letter(course, *topics, kind=Kind.DOCTOR_LETTER):
    purpose = "progress" if kind is Kind.DOCTOR_LETTER else "discharge"
    return course.run(start_letter, course.client_id, kind, purpose, topics)


@pytest.mark.parametrize("kind", LETTERS)
def test_only_what_is_ticked_goes_in(treated, records, kind):
    for topics in ((), *combinations(TELLS, 1), tuple(TELLS)):
        text = as_text(records.document(letter(treated, *topics, kind=kind)))
        assert {topic for topic, word in TELLS.items() if word in text} == {*topics}


def test_a_letter_is_one_page_of_prose_in_every_format(treated, records):
    letter_id = letter(treated, *TELLS)
    treated.run(editing.write_entry, letter_id, "request", "own", "Please see <b>her</b>\x0c soon.")
    treated.run(editing.sign, letter_id, "Ana Rao", "Therapist")
    (page,) = pdf_pages(treated.run(exporting.document, letter_id).render().data)
    word = docx.Document(BytesIO(treated.run(exporting.in_word, letter_id).render().data))
    for text in (
        page,
        " ".join(p.text for p in word.paragraphs),
        as_text(records.document(letter_id)),
    ):
        assert "Dear Dr Berg," in text and "<b>her</b>" in text and "Ana Rao" in text
        assert "fell from 18 (moderately severe)" in text and "a reliable improvement" in text
        assert "•" not in text and "Not documented" not in text


@pytest.mark.parametrize(
    ("instrument", "totals", "said", "unsaid"),
    [
        ("phq9", (20, 4, 12), "reliably worse than its best, which was 4", "worsening"),
        ("phq9", (10, 17), "rose from 10", "improvement"),
        ("phq9", (14, 11), "too small a change", "improvement"),
        ("phq9", (14, 14), "the same on", "reliable"),
        ("wsas", (30, 5), "fell from 30", "reliable"),
    ],
)
def test_scores_claim_no_more_than_they_show(course, records, instrument, totals, said, unsaid):
    scored(course, *totals, instrument=instrument)
    text = " ".join(records.entries(letter(course, "scores")))
    assert said in text and unsaid not in text


def test_a_letter_never_says_that_there_is_no_risk(course, records):
    course.session("situation | A quiet week.")
    assert records.entries(letter(course, "risk"), "Risk") == []
    assert not course.run(offer_for, course.client_id, Kind.DISCHARGE).has_open_risk


def test_unticking_never_drops_what_the_clinician_wrote(treated, records):
    letter_id = letter(treated, "medication", "goals")
    treated.run(editing.write_entry, letter_id, "goals", "own", "She has begun to dig.")
    with pytest.raises(Refusal, match="Goals"):
        treated.run(choose_topics, letter_id, "progress", [])
    treated.run(choose_topics, letter_id, "risk", ["goals", "risk"])
    text = " ".join(records.entries(letter_id))
    assert "begun to dig" in text and "overdose" in text and "Sertraline" not in text


def test_the_next_letter_keeps_the_address_and_nothing_else_until_the_doctor_changes(
    treated, records
):
    first = letter(treated, "risk")
    treated.run(editing.write_entry, first, "to", "street", "1 Mill Lane")
    treated.run(editing.write_entry, first, "request", "own", "See her today.")
    entries = records.entries(letter(treated, kind=Kind.DISCHARGE))
    assert entries[:2] == ["Dr Ola Berg, Mill Surgery", "1 Mill Lane"] and len(entries) == 4
    treated.run(change_client, treated.client_id, replace(treated.details, doctor="Hill Clinic"))
    assert records.entries(letter(treated))[:2] == ["Hill Clinic", "Dear Doctor,"]


def test_a_score_that_waits_in_a_recap_is_pointed_out(course):
    session_id = course.session("score | PHQ-9 [[total: 21]].", confirm=False)
    assert "Session 1" in course.run(unconfirmed_scores, course.client_id)
    course.confirm_the_rest(session_id)
    assert course.run(unconfirmed_scores, course.client_id) == ""


def test_what_happens_next_is_after_the_session_that_was_just_written_up(course, records):
    course.run(book, course.client_id, Slot(days_ago(0)), times=2)
    course.run(book, course.client_id, Slot(days_ago(-3)), is_call=True)
    course.session("situation | A hard week.")
    assert records.entries(letter(course, "next"), "What happens next") == [
        f"I will phone on {long_date(days_ago(-3))}.",
        f"Our next appointment is on {long_date(days_ago(-7))}.",
    ]
