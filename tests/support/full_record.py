"""A client with a row in every table."""

from datetime import date

from core.documents import editing, library
from core.documents.content import Kind
from core.measures.record import add_sittings
from core.measures.scoring import score
from core.memory.patterns import mark_target
from core.protocols import courses
from core.protocols.working_memory import Line
from core.sessions import homework, record, techniques
from core.vault import settings, unsaved
from core.vocabulary import Emotion, Mark, Role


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
    run(library.start_document, client_id, Kind.CASE_FORM)
    run(settings.change, crisis_contacts="Duty line")
    run(courses.start_course, client_id, "cbt")
    working = run(courses.course_view, client_id).working
    working.add(Line(role=Role.THERAPIST, text=word))
    run(courses.keep, client_id, working)
    note_id = run(library.start_note, session_id)
    run(editing.write_entry, note_id, "impression", "own", f"A {word} impression.")
    run(editing.sign, note_id, "A. Clinician", "Therapist")
    run(editing.add_addendum, note_id, "Phoned the doctor.", "A. Clinician", "Therapist")
    return client_id
