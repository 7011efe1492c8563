"""A client with a row in every table."""

from datetime import date, timedelta

from core.brief.patterns import mark_target
from core.chart import homework, recordings, techniques
from core.chart.diary.bookings import Slot, book
from core.chart.measures.catalogue import OwnScale, save_scale
from core.chart.measures.trends import add_sittings
from core.chart.sessions import record
from core.chart.treatment import Step, Terms, set_terms
from core.documents import drafts, editing
from core.domain.document import Kind
from core.domain.guided_course import Line
from core.domain.instruments import score
from core.domain.packet import Reply
from core.domain.vocabulary import Emotion, Mark, Role
from core.guided import courses
from core.practice.attempts import history, turn_taking
from core.practice.cases.library import save_case
from core.practice.client import replying
from core.rating.rating import rate
from core.rating.rubrics import SHIPPED, save_rubric
from core.supervision import hours, reviews
from core.vault import settings, unsaved
from core.vault.tables import Cosignature
from core.workflows import write_up


def add_full_record(records, name="Zoë Li (fictional)", word="plain", number="FROZEN-1"):
    """The word is planted in the transcript, the notes and the documents."""
    run = records.vault.run
    client_id = records.client(
        name, record_number=number, birth_date=date(1990, 4, 2), goals=(word,)
    )
    said = f"I am useless. I can't sleep in the {word} room. I want to end my life."
    session_id = records.session(client_id, f"T: How are you?\nC: {said}", ago=1)
    records.finding(session_id, "I am useless")
    run(techniques.save_technique, "own", "Chair work", across_sessions=False)
    run(
        techniques.record_use, session_id, techniques.Use("own", "labeling", 90, 50, Emotion.BETTER)
    )
    run(homework.save_homework, session_id, homework.Task(f"Keep a {word} diary"))
    run(record.set_private_note, session_id, f"A private {word} hunch")
    run(mark_target, client_id, "labeling", Mark.PINNED)
    run(add_sittings, client_id, [score("phq9", date.today(), [2] * 9)])
    run(unsaved.keep, f"form/{client_id}", client_id, {"text": word})
    run(drafts.start_document, client_id, Kind.CASE_FORM)
    run(settings.change, crisis_contacts="Duty line")
    run(courses.start_course, client_id, "cbt")
    working = run(courses.course_view, client_id).working
    working.add(Line(role=Role.THERAPIST, text=word))
    run(courses.keep, client_id, working)
    call_id = records.session(
        client_id,
        records.toolkit.sorter.taught(
            f"contact | Rang.\nhomework | [[task: Air the {word} room]]."
        ),
        kind="phone",
    )
    run(
        write_up.take_steps,
        call_id,
        write_up.confirming_the_rest(run(write_up.proposals_in, call_id)),
    )
    note_id = run(drafts.start_note, session_id)
    run(editing.write_entry, note_id, "impression", "own", f"A {word} impression.")
    run(editing.sign, note_id, "A. Clinician", "Therapist", unassessed=True)
    run(editing.add_addendum, note_id, "Phoned the doctor.", "A. Clinician", "Therapist")
    word_on_it = {"approved": True, "comments": f"A {word} note.", "document_id": note_id}
    signature = records.document(note_id).signature
    run(lambda db: db.add(Cosignature(client_id=client_id, signature=signature, **word_on_it)))
    scale = run(save_scale, None, OwnScale(f"Hope {number}", 10, higher_is_better=True))
    steps = [Step(word, f"Sleep in the {word} room", scale, 8)]
    run(set_terms, client_id, Terms(steps, 12, date.today() + timedelta(weeks=8)))
    run(book, client_id, Slot(date.today() + timedelta(days=7), note=word))
    run(recordings.note_consent, client_id)
    run(recordings.attach, run(recordings.begin, client_id).id, session_id)
    misfiled = run(drafts.start_note, call_id)
    run(editing.sign, misfiled, "A. Clinician", "Therapist", unassessed=True)
    run(editing.retract, misfiled, f"The {word} call was another's.", "A. Clinician", "Therapist")
    return client_id


def add_practice(records):
    """An ended attempt that has been to a supervisor and back, and a row in each other table."""
    run, toolkit = records.vault.run, records.toolkit
    attempt_id = run(history.begin, "dennis", None, "standard", live_feedback=True)
    attempt = run(history.attempt_view, attempt_id).attempt
    for line in ("How old are you?", "Just get over it.", None, "How have you been feeling?"):
        if line:
            turn_taking.add_exchange(
                attempt, replying.respond(attempt.roleplay, line, toolkit, None), 60
            )
        else:
            turn_taking.rewind(attempt, 1)
    attempt.rating = rate(attempt.roleplay.turns(), SHIPPED["general"], toolkit)
    run(history.keep, attempt_id, attempt)
    run(save_case, attempt.roleplay.case.model_copy(update={"title": "Our version"}), "dennis")
    run(save_rubric, "cbt", SHIPPED["cbt"].model_dump() | {"title": "Our CBT"})
    run(hours.add_hours, date.today(), "Study", 30, "")
    packet = run(reviews.packet_of_attempt, attempt, "Was I too quick?")
    run(reviews.note_sent, packet)
    reply = Reply(day=date.today(), comments={2: "Ask directly here."}, scores={"Listening": 1})
    return packet.model_copy(update={"reply": reply})
