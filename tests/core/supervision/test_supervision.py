import json
from datetime import date

import pytest

from core.chart.clients import Details
from core.chart.sessions.record import sessions_of
from core.domain.errors import Refusal
from core.domain.packet import Reply
from core.domain.rubric import Rated, Rating
from core.practice.attempts import history
from core.rating.rating import shown_totals, unrated
from core.rating.rubrics import SHIPPED
from core.supervision import names, review_file, reviews
from core.vault import settings
from core.vault.errors import TooNew
from core.workflows import erasure, session_removal
from core.workflows.caseload import caseload, client_names
from core.workflows.session_removal import move_session
from reports.supervision import supervision_pdf
from tests.support.full_record import add_practice
from tests.support.records import PASSPHRASE, pdf_text, turns

SESSION = """Dr Okonedo: How was Monday, zoë?
Zoë Li: Priyanka rang from Leeds on 07700 900123. Honestly, I told O'Brien's wife, 王芳.
Dr Okonedo: And what did Will say? Will you tell Mrs. Brown?
Zoë Li: Mark will."""


@pytest.fixture
def returned(records):
    return add_practice(records)


def test_the_file_shows_nothing_and_opens_only_with_its_passphrase(returned, tmp_path):
    file = tmp_path / "review"
    file.write_bytes(review_file.sealed(returned, PASSPHRASE))
    assert not any(word in file.read_text() for word in ("Dennis", b"Dennis".hex()))
    assert review_file.unsealed(file, PASSPHRASE) == returned
    with pytest.raises(Refusal, match="passphrase"):
        review_file.unsealed(file, "some other passphrase")
    file.write_text(json.dumps(json.loads(file.read_text()) | {"version": 3}))
    with pytest.raises(TooNew):
        review_file.unsealed(file, PASSPHRASE)
    file.write_text("[]")
    with pytest.raises(Refusal, match="not a Thoughtline review"):
        review_file.unsealed(file, PASSPHRASE)


def test_only_the_reply_is_taken_from_a_returned_file(returned, vault):
    with pytest.raises(Refusal, match="as you sent it"):
        vault.run(reviews.take_in, returned.model_copy(update={"reply": None}))
    vault.run(reviews.take_in, returned.model_copy(update={"own_scores": {"Listening": 4}}))
    assert vault.run(reviews.reviews)[returned.id].packet == returned
    with pytest.raises(Refusal, match="Only the supervisor"):
        vault.run(reviews.keep_reply, returned.id, returned.reply)


def test_the_pdf_leads_with_the_missed_risk_and_shows_what_was_taken_back(returned, vault):
    text = pdf_text(supervision_pdf(returned, vault.run(settings.load)))
    wanted = (
        "You missed a risk",
        "Was I too quick?",
        "1 rewind",
        "Taken back: “Just get over it.”",
        "Ask directly here.",
    )
    places = [text.index(words) for words in wanted]
    assert places[0] == min(places)


def test_a_simulated_client_has_a_record_and_stays_out_of_the_caseload(returned, records):
    run = records.vault.run
    (attempt_id,) = run(history.summaries)
    client_id = run(history.attempt_view, attempt_id).client_id
    assert records.brief(client_id).subtitle.startswith("Before session 2")
    assert (run(caseload, date.today()).rows, run(client_names)) == ([], {})
    assert run(history.begin_next_session, attempt_id) == run(
        history.begin_next_session, attempt_id
    )


def test_names_and_contacts_are_found_and_ordinary_words_are_left():
    session = turns(SESSION)
    text = " ".join(
        f"{t.speaker} {t.text}"
        for t in names.replaced(session, names.identifiers(session, Details("Zoë Li", True)))
    )
    assert [
        word
        for word in (
            "zoë",
            "okonedo",
            "priyanka",
            "leeds",
            "900123",
            "brien",
            "王芳",
            "will say",
            "brown",
            "mark",
        )
        if word in text.lower()
    ] == []
    assert all(word in text for word in ("How was Monday", "Honestly", "'s wife", "] will."))


def test_a_real_session_needs_consent_and_its_copy_goes_with_the_client(records):
    run, text = records.vault.run, "T: How are you, Zoë?\nC: Tired."
    unasked = records.session(records.client("Ann Other"), text)
    with pytest.raises(Refusal, match="agreed to sharing"):
        run(reviews.packet_of_session, unasked, [], unrated(SHIPPED["cbt"]), {}, "")
    client_id = records.client(sharing=True)
    session_id = records.session(client_id, text)
    packet = run(
        reviews.packet_of_session,
        session_id,
        ["Zoë"],
        unrated(SHIPPED["cbt"]),
        {},
        "Is Ms Li safe?",
    )
    assert ("Zo" in packet.model_dump_json(), packet.question) == (False, "Is Ms [Name 2] safe?")
    run(reviews.note_sent, packet, session_id)
    erasure.erase_client(records.vault, client_id)
    assert run(reviews.reviews) == {}
    with pytest.raises(Refusal, match="has been deleted"):
        run(reviews.take_in, packet.model_copy(update={"reply": Reply()}))


def test_a_supervisor_lets_stand_the_scores_that_they_do_not_correct():
    rating = Rating(SHIPPED["general"], (Rated("A", 4, ()), Rated("B", 4, ())))
    assert shown_totals(rating, {}, {"B": 2}) == ["100", "–", "75"]


def test_a_simulated_session_goes_with_its_attempt_and_never_to_a_real_client(returned, records):
    run = records.vault.run
    (first,) = run(history.summaries)
    second, view = run(history.begin_next_session, first), run(history.attempt_view, first)
    run(history.keep, second, view.attempt)
    with pytest.raises(Refusal, match="simulated"):
        run(move_session, run(sessions_of, view.client_id)[0].id, records.client())
    with pytest.raises(Refusal, match="later session"):
        run(session_removal.delete_attempt, first)
    run(session_removal.delete_attempt, second)
    assert len(run(sessions_of, view.client_id)) == 1


@pytest.mark.parametrize(
    ("name", "said", "hidden"),
    [
        ("Zoë Li", "My son Will rang. I WILL not go.", "Will"),
        ("Sunday Obi", "I'm Sunday.", "Sunday"),
    ],
)
def test_a_name_that_is_also_a_word_is_replaced(name, said, hidden):
    session = turns(f"T: Hello.\nC: {said}")
    found = names.identifiers(session, Details(name, True))
    assert hidden not in names.replaced(session, found)[1].text
