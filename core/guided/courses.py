"""A guided course in the vault, and what of it enters the client's record."""

from dataclasses import dataclass, replace
from datetime import date

from sqlmodel import select

from core.chart.homework import HomeworkView, homework_of, save_homework
from core.chart.memory_units import statements_of
from core.chart.risks.items import RiskView, checks_of, note_detected, risk_items
from core.chart.risks.safety_plan import safety_plan_of
from core.chart.sessions.corrections import correct_session
from core.chart.sessions.record import add_session, set_risk_asked, turns_of
from core.chart.techniques import record_use, technique_list
from core.documents import drafts, editing, library
from core.domain.document import Kind
from core.domain.errors import Refusal
from core.domain.ids import key_of, new_id
from core.domain.turns import Turn
from core.domain.vocabulary import Coverage, Level, RiskState
from core.guided.briefing import briefing_for, homework_to_review
from core.guided.closing import Closing
from core.guided.forms import corrected_entries
from core.guided.protocols import ENGINE
from core.guided.working_memory import Briefing, Working
from core.reading.quotes import quote_of
from core.reading.statements import Statement
from core.vault import settings, unsaved
from core.vault.database import Db, fetch
from core.vault.tables import Client, GuidedCourse, Session

# A new appointment has its own mood, task and ratings, and its own opening and close.
_FOR_ONE_APPOINTMENT = (
    "mood",
    "feeling",
    "task",
    "when",
    "measure",
    "prediction",
    "belief_after",
    "homework_result",
)


@dataclass(frozen=True)
class CourseView:
    working: Working | None
    rehearsal: bool
    suggestions_agreed: bool
    briefing: Briefing
    memories: list[Statement]
    open_risks: list[RiskView]
    checks: list[RiskView]
    # The risk items of this appointment, whatever became of them.
    raised: list[RiskView]
    safety_plan: dict[str, list[str]]
    crisis_contacts: str
    homework: HomeworkView | None
    techniques: dict[str, str]


def course_view(db: Db, client_id: str) -> CourseView:
    """The client's guided course, with what it needs from their record.

    A rehearsal hides the real course until it ends.
    """
    course, client = _course(db, client_id), fetch(db, Client, client_id)
    session_id, risks = course.session_id if course else None, risk_items(db, client_id)
    return CourseView(
        working=Working.resumed(course.working) if course else None,
        rehearsal=bool(course and course.rehearsal),
        suggestions_agreed=client.suggestions,
        briefing=briefing_for(db, client_id, session_id),
        memories=[s for s in statements_of(db, client_id) if s.session_id != session_id],
        open_risks=[risk for risk in risks if risk.state is RiskState.OPEN],
        checks=checks_of(db, client_id),
        raised=[risk for risk in risks if session_id and risk.session_id == session_id],
        safety_plan=safety_plan_of(db, client_id),
        crisis_contacts=settings.load(db).crisis_contacts,
        homework=homework_to_review(homework_of(db, client_id), session_id),
        techniques={key: t.name for key, t in technique_list(db).items() if not t.retired},
    )


def start_course(db: Db, client_id: str, protocol: str, *, rehearsal: bool = False) -> None:
    if not settings.load(db).crisis_contacts.strip():
        raise Refusal("Enter your crisis contacts before the first guided session.")
    under_way = _course(db, client_id)
    if under_way and (under_way.rehearsal or not rehearsal):
        raise Refusal("A guided session is already under way for this client.")
    fresh = Working(protocol=protocol, school=fetch(db, Client, client_id).school).saved()
    working = under_way.working if under_way and under_way.working.protocol == protocol else fresh
    db.add(
        GuidedCourse(
            client_id=client_id,
            rehearsal=rehearsal,
            recorded=under_way.recorded if under_way else (),
            working=working.model_copy(update={"id": new_id()}),
        )
    )


def keep(db: Db, client_id: str, working: Working) -> None:
    """Saves the state of the course.

    A risk, or the end of a stage with a document, also brings the record up to date.
    """
    course = _course(db, client_id)
    # A late save from a rehearsal or an appointment that has ended must not land in another.
    if course is None or course.working.id != working.id:
        return
    before, course.working = course.working, working.saved()
    fresh = working.so_far[before.reflected :]
    flags = [flag for line in fresh if line.heard for flag in line.heard.risks]
    if course.rehearsal or not working.reflected or not (flags or working.due[len(before.due) :]):
        return
    session = _record_lines(db, course, working.turns()[: working.reflected])
    turns = turns_of(db, session.id)
    for flag in flags:
        span = replace(flag.span, turn=flag.span.turn + len(turns) - working.reflected)
        quote = quote_of(turns, span, session.revision)
        level = Level.ALERT if flag.likely else Level.CHECK
        note_detected(db, session, flag.kind, quote, past=False, level=level)


def reaches_the_record(working: Working, due_before: int) -> bool:
    """Whether the last change raised a risk, or ended a stage that has a document."""
    return len(working.due) > due_before or bool(working.last_heard.risks)


def draft_what_is_due(db: Db, client_id: str, *, can_read: bool) -> list[Kind]:
    """Drafts the documents that the course's ended stages call for, and returns their kinds.

    It drafts and returns nothing until the models have read the session, if they are going to.
    """
    course = _course(db, client_id)
    if course is None or not course.working.due:
        return []
    session = db.get(Session, course.session_id or "")
    waits = can_read and fetch(db, Client, client_id).suggestions
    if waits and session and session.coverage is Coverage.UNREAD and not course.rehearsal:
        return []
    for kind in () if course.rehearsal else course.working.due:
        _draft(db, client_id, kind, Working.resumed(course.working))
    return course.working.due


def end_appointment(db: Db, client_id: str, working_id: str, closing: Closing) -> str | None:
    """Ends the appointment, and records its lines and what the clinician confirmed.

    This is the monitoring agent's record. Returns the id of the session, if one was recorded, whose
    findings then wait for review.
    """
    course = _course(db, client_id)
    # A second click on the end of a rehearsal must not end the course that lies under it.
    if course is None or course.working.id != working_id:
        return None
    working = Working.resumed(course.working)
    danger = briefing_for(db, client_id, course.session_id).danger_in(working)
    if closing.task and danger and not closing.task_is_safe:
        raise Refusal("A danger is on record. Confirm that the task is safe, or clear it.")
    recorded = working.lines and not course.rehearsal
    session = _record_lines(db, course, working.turns()) if recorded else None
    if session:
        set_risk_asked(db, session.id, closing.asked_about_suicide)
        for use in closing.uses:
            record_use(db, session.id, use)
        if closing.task:
            save_homework(db, session.id, closing.task)
        if earlier := closing.reviewed:
            save_homework(db, earlier.session_id, earlier.set, earlier.id)
        for kind in working.due:
            _draft(db, client_id, kind, working)
    if closing.ends_course or course.rehearsal or working.finished:
        db.delete(course)
    else:
        course.working, course.session_id, course.lines_recorded = (
            _next_appointment(working).saved(),
            None,
            0,
        )
    return session.id if session else None


def end_courses_drawing_on(db: Db, session: Session) -> None:
    """Ends any course that is recording into the session, or holds words that were said in it."""
    own = select(GuidedCourse).where(GuidedCourse.client_id == session.client_id)
    for course in db.exec(own).all():
        if session.id in (course.session_id, *course.recorded):
            unsaved.discard_about(db, [course.working.id, unsent_key(course.client_id)])
            db.delete(course)


def unsent_key(client_id: str) -> str:
    """The key of the words that were typed in a guided session, and not yet sent."""
    return f"guided/{client_id}"


def _draft(db: Db, client_id: str, kind: Kind, working: Working) -> None:
    drafts.redraft(db, document_id := drafts.start_document(db, client_id, kind))
    content = library.content_of(db, document_id)
    known = {*content.removed, *(entry.key for entry in content.entries())}
    for section, text in corrected_entries(working, kind):
        if (key := key_of(section, text)) not in known:
            editing.write_entry(db, document_id, section, key, text)


def _next_appointment(working: Working) -> Working:
    anew = {*ENGINE.opening, *ENGINE.closing, *ENGINE.with_any_concern, *ENGINE.path_moves}
    anew = (anew | {*ENGINE.replies.values()}) - {"confidentiality", *ENGINE.screening}
    facts = {k: words for k, words in working.facts.items() if k not in _FOR_ONE_APPOINTMENT}
    if "belief_after" in working.facts:
        facts["belief_before"] = working.facts["belief_after"]
    return Working(
        protocol=working.protocol,
        school=working.school,
        appointment=working.appointment + 1 if working.lines else working.appointment,
        stage=working.stage,
        endings=working.endings,
        facts=facts,
        distortion=working.distortion,
        concern=None if working.path else working.concern,
        corrected=[fact for fact in working.corrected if fact not in _FOR_ONE_APPOINTMENT],
        made=[move for move in working.made if move not in anew],
        routed_to=working.routed_to,
    )


def _course(db: Db, client_id: str) -> GuidedCourse | None:
    courses = db.exec(select(GuidedCourse).where(GuidedCourse.client_id == client_id))
    return max(courses, key=lambda course: course.rehearsal, default=None)


def _record_lines(db: Db, course: GuidedCourse, turns: list[Turn]) -> Session:
    """Writes the course's turns so far into the appointment's session, and returns the session.

    It adds to the session's text, so that a correction made in the meantime is kept.
    """
    session = db.get(Session, course.session_id or "")
    if session and session.client_id == course.client_id:
        added = [*turns_of(db, session.id), *turns[course.lines_recorded :]]
        correct_session(db, session.id, session.day, added)
    else:
        course.session_id = add_session(
            db, course.client_id, course.working.day or date.today(), turns, again=True
        )
        course.recorded = (*course.recorded, course.session_id)
    course.lines_recorded = len(turns)
    return fetch(db, Session, course.session_id or "")
