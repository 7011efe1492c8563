from dataclasses import replace
from datetime import date, datetime, time, timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.chart.clients import Details, add_client
from core.chart.diary import bookings
from core.chart.diary.agenda import bookings_between
from core.chart.diary.bookings import Clash, Repeat, Slot
from core.chart.sessions.record import sessions_of
from core.domain.errors import Refusal
from core.domain.vocabulary import Status
from core.vault.legal_hold import set_legal_hold
from core.workflows.retention import set_archived
from core.workflows.session_removal import delete_session
from tests.support.records import days_ago

SOON = days_ago(-3)
TEN = Slot(SOON, time(10))


def book(course, slot=TEN, **options):
    return list(course.run(bookings.book, course.client_id, slot, **options))


def diary(course, standing=None):
    found = course.run(bookings_between, date.min, date.max)
    return [each for each in found if standing in (None, each.standing)]


def weeks(*numbers, start=SOON):
    return [start + timedelta(weeks=number) for number in numbers]


@pytest.fixture(params=["free", "held"])
def series(request, course):
    """Four weekly appointments, with and without a legal hold that began after them."""
    ids = book(course, times=4)
    course.run(set_legal_hold, course.client_id, request.param == "held")
    return ids


@pytest.mark.parametrize(
    ("first", "repeat", "later"),
    [
        ("2026-03-21", Repeat.WEEKLY, ["2026-03-28", "2026-04-04"]),
        ("2026-12-22", Repeat.FORTNIGHTLY, ["2027-01-05", "2027-01-19"]),
        ("2026-01-13", Repeat.MONTHLY, ["2026-02-10", "2026-03-10"]),
        ("2026-01-30", Repeat.MONTHLY, ["2026-02-27", "2026-03-27"]),
    ],
)
def test_a_series_keeps_its_weekday(course, first, repeat, later):
    book(course, Slot(date.fromisoformat(first)), repeat=repeat, times=3)
    assert [str(each.day) for each in diary(course)] == [first, *later]


def test_one_of_a_series_moves_alone(course, series):
    course.run(bookings.reschedule, series[0], Slot(SOON, time(15)))
    assert [each.at.hour for each in diary(course, "booked")] == [15, 10, 10, 10]
    assert course.details.next_appointment == datetime.combine(SOON, time(15))


def test_the_rest_move_by_as_much_and_keep_what_was_not_changed(course, series):
    course.run(bookings.reschedule, series[3], Slot(*weeks(3), time(16), note="Review"))
    course.run(bookings.reschedule, series[1], Slot(*weeks(2), time(10), 90), and_the_rest=True)
    booked = diary(course, "booked")
    assert [each.day for each in booked] == weeks(0, 2, 3, 4)
    assert [each.minutes for each in booked] == [50, 90, 90, 90]
    assert (booked[-1].at, booked[-1].note) == (time(16), "Review")


def test_a_held_booking_stays_as_cancelled_when_it_moves(course):
    [first] = book(course)
    course.run(set_legal_hold, course.client_id, True)
    moved = course.run(bookings.reschedule, first, replace(TEN, minutes=30))
    assert [(each.id, each.standing, each.minutes) for each in diary(course)] == [
        (first, "cancelled", 50),
        (moved, "booked", 30),
    ]


def test_a_cancellation_can_be_undone(course, series):
    course.run(bookings.cancel, series[1], and_the_rest=True)
    assert [each.day for each in diary(course, "cancelled")] == weeks(1, 2, 3)
    with pytest.raises(Refusal, match="undo that first"):
        course.run(bookings.reschedule, series[1], TEN)
    course.run(bookings.restore, series[2], and_the_rest=True)
    assert [each.day for each in diary(course, "booked")] == weeks(0, 2, 3)


def test_a_clash_is_refused_until_it_is_meant(course):
    ids = book(course, times=3)
    late = Slot(*weeks(1), time(10, 49))
    with pytest.raises(Clash, match="10:49, and on 1 more"):
        book(course, late, times=3)
    assert len(diary(course)) == 3
    course.run(bookings.cancel, ids[1])
    [other] = book(course, late)
    with pytest.raises(Clash):
        course.run(bookings.restore, ids[1])
    course.run(bookings.restore, ids[1], anyway=True)
    course.run(bookings.reschedule, other, replace(late, note="A new note is no new clash"))
    assert [each.id for each in diary(course) if each.clashes] == [ids[1], other]


@settings(max_examples=40)
@given(st.lists(st.tuples(st.integers(1, 47), st.sampled_from([30, 60, 180])), max_size=5))
def test_bookings_clash_just_when_they_share_a_minute(course, drawn):
    # From noon on one day to noon on the next.
    noon = datetime.combine(SOON, time(12, 1))
    minutes = [set(range(30 * start, 30 * start + length)) for start, length in drawn]

    def clashes(db):
        ids, warned = [], []
        for start, length in drawn:
            moment = noon + timedelta(minutes=30 * start)
            slot = Slot(moment.date(), moment.time(), length)
            with db.begin_nested() as trial:
                try:
                    bookings.book(db, course.client_id, slot)
                    warned.append(False)
                except Clash:
                    warned.append(True)
                trial.rollback()
            ids += bookings.book(db, course.client_id, slot, anyway=True)
        shown = {each.id: each.clashes for each in bookings_between(db, date.min, date.max)}
        return warned, [shown[key] for key in ids]

    warned, shown = course.records.vault.rehearse(clashes)
    assert warned == [any(own & m for m in minutes[:n]) for n, own in enumerate(minutes)]
    assert shown == [sum(bool(own & m) for m in minutes) > 1 for own in minutes]


def test_an_appointment_with_no_time_clashes_with_nothing(course):
    for slot in (TEN, Slot(SOON), Slot(SOON, time.min)):
        book(course, slot)
    assert [each.hours for each in diary(course)] == ["", "", "10:00–10:50"]


@pytest.mark.parametrize(
    ("slot", "times", "cause"),
    [
        (TEN, 0, "from 1 to 104"),
        (TEN, 10**9, "from 1 to 104"),
        (replace(TEN, minutes=0), 1, "minutes"),
        (Slot(date.max), 2, "check the year"),
        (Slot(date.min), 1, "check the year"),
        (replace(TEN, note="x" * 501), 1, "500 characters"),
    ],
)
def test_what_cannot_be_meant_is_refused(course, slot, times, cause):
    with pytest.raises(Refusal, match=cause):
        book(course, slot, times=times)


def test_an_archived_client_can_only_be_called_and_a_simulated_one_not_at_all(course):
    course.run(set_archived, course.client_id, True)
    with pytest.raises(Refusal, match="archived"):
        book(course)
    book(course, is_call=True)
    simulated = course.run(add_client, Details("Sam", False), simulated=True)
    with pytest.raises(Refusal, match="simulated"):
        course.run(bookings.book, simulated, TEN)
    assert [(each.is_call, each.archived) for each in diary(course)] == [(True, True)]


def test_ending_therapy_cancels_only_the_appointments_to_come(course, series):
    for slot in (Slot(days_ago(7)), Slot(date.today())):
        book(course, slot)
    book(course, Slot(SOON), is_call=True)
    assert course.run(bookings.cancel_ahead, course.client_id) == 4
    assert [each.id for each in diary(course, "cancelled")] == series


def test_an_appointment_follows_the_session_of_its_day(course):
    missed, _ = book(course, Slot(days_ago(8)), times=2)
    course.session("situation | Rang to say hello.", ago=8, kind="phone")
    session_id = course.run(bookings.record_missed, missed)
    course.session("situation | A better week.", ago=1)
    assert [each.standing for each in diary(course)] == ["missed", "attended"]
    with pytest.raises(Refusal, match="has a session already"):
        course.run(bookings.record_missed, missed)
    assert len(course.run(sessions_of, course.client_id)) == 3
    course.run(delete_session, session_id)
    assert [each.standing for each in diary(course)] == ["booked", "attended"]


@pytest.mark.parametrize("held", [False, True])
def test_a_call_promised_in_a_recap_enters_the_diary_and_can_leave_it(course, held):
    book(course)
    course.run(set_legal_hold, course.client_id, held)
    session_id = course.session("plan | Will phone her tomorrow.")
    call, _ = diary(course)
    assert (call.is_call, call.day, call.note) == (True, days_ago(-1), "Will phone her tomorrow.")
    assert course.details.next_appointment == datetime.combine(SOON, time(10))
    assert course.proposals(course.session("plan | I will phone tomorrow.")) == []
    course.decide(session_id, "Call to make", Status.DISMISSED)
    assert [each.standing for each in diary(course) if each.is_call] == ["cancelled"] * held
