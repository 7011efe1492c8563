from datetime import date, datetime, time

from core.chart.clients import Details, add_client
from core.chart.diary import bookings
from core.chart.diary.bookings import Slot
from core.chart.risks.items import close_item, open_item
from core.documents import drafts, editing
from core.domain.dates import now
from core.domain.document import Signature
from core.vault.tables import Client, Cosignature
from core.workflows.due import Duty, due_list
from core.workflows.retention import set_archived
from tests.support.records import days_ago

NOON = datetime.combine(date.today(), time(12))
SIGNER = ("Dr Fictional", "Psychologist")


def due(course):
    return [(each.duty, each.subject_id) for each in course.run(due_list, NOON, most=None).rows]


def book(course, slot, **options):
    return next(iter(course.run(bookings.book, course.client_id, slot, **options)))


def cosign(course, note_id, approved):
    word = Cosignature(
        client_id=course.client_id,
        document_id=note_id,
        approved=approved,
        comments="Say more of the plan.",
        signature=Signature(*SIGNER, now()),
    )
    course.run(lambda db: db.add(word))


def set_review(course, day):
    course.run(lambda db: db.get(Client, course.client_id).sqlmodel_update({"review_on": day}))


def test_one_appointment_is_one_row_at_each_step_to_a_settled_note(course):
    booking_id = book(course, Slot(days_ago(2), time(10)))
    assert due(course) == [(Duty.WRITE_UP, booking_id)]
    session_id = course.session("situation | A better week.", ago=2)
    assert due(course) == [(Duty.NO_NOTE, session_id)]
    note_id = course.run(drafts.start_note, session_id)
    assert due(course) == [(Duty.UNSIGNED, note_id)]
    course.run(editing.sign, note_id, *SIGNER)
    assert due(course) == []
    cosign(course, note_id, approved=False)
    assert due(course) == [(Duty.RETURNED, note_id)]
    course.run(editing.add_addendum, note_id, "The plan is to swim.", *SIGNER)
    assert due(course) == []
    cosign(course, note_id, approved=False)
    cosign(course, note_id, approved=False)
    assert due(course) == [(Duty.RETURNED, note_id)]
    cosign(course, note_id, approved=True)
    assert due(course) == []
    cosign(course, note_id, approved=False)
    course.run(editing.retract, note_id, "Misfiled.", *SIGNER)
    assert due(course) == [(Duty.NO_NOTE, session_id)]


def test_only_an_appointment_that_has_begun_and_is_unsettled_needs_a_write_up(course):
    begun = book(course, Slot(date.today(), time(9)))
    for slot in (Slot(date.today(), time(15)), Slot(date.today()), Slot(days_ago(-1), time(9))):
        book(course, slot)
    for ago, settle in enumerate((bookings.cancel, bookings.mark_done, bookings.record_missed), 1):
        course.run(settle, book(course, Slot(days_ago(ago))))
    assert due(course) == [(Duty.WRITE_UP, begun)]


def test_calls_and_reviews_are_listed_a_week_ahead_until_they_are_dealt_with(course):
    _, soon, late = (book(course, Slot(days_ago(ago)), is_call=True) for ago in (-8, -7, 400))
    set_review(course, days_ago(-8))
    assert due(course) == [(Duty.CALL, late), (Duty.CALL, soon)]
    set_review(course, days_ago(-7))
    course.run(bookings.mark_done, late)
    assert due(course) == [(Duty.CALL, soon), (Duty.REVIEW, "")]
    course.run(set_archived, course.client_id, True)
    assert due(course) == [(Duty.CALL, soon)]


def test_every_risk_comes_first_however_short_the_page(course, records):
    other = records.client("Ola Berg")
    course.run(bookings.book, other, Slot(days_ago(30)), times=4)
    for client_id, kind, ago in [
        (course.client_id, "medical", 9),
        (course.client_id, "suicide", 1),
        (other, "suicide", 5),
        (other, "suicide", 0),
    ]:
        course.run(open_item, client_id, kind, "Noted.", day=days_ago(ago))
    course.run(close_item, course.run(open_item, other, "abuse", "Noted."), "Resolved.")
    records.session(other, "T: And then?\nC: I would perhaps cut myself.", kind="phone")
    page = course.run(due_list, NOON, most=1)
    assert page.has_more and not course.run(due_list, NOON, most=4).has_more
    assert [(each.name, each.what, each.day) for each in page.rows] == [
        ("Ola Berg", "Open risk: Suicide", days_ago(5)),
        ("Zoë Li", "Open risk: Suicide", days_ago(1)),
        ("Zoë Li", "Open risk: Medical", days_ago(9)),
        ("Ola Berg", "Worth a look: Self-harm", days_ago(0)),
        ("Ola Berg", "Appointment not written up", days_ago(9)),
    ]


def test_nothing_is_due_for_a_simulated_client(course, records):
    simulated = course.run(add_client, Details("Sam", False), simulated=True)
    records.session(simulated, "A better week.")
    course.run(open_item, simulated, "suicide", "Noted.")
    assert due(course) == []
