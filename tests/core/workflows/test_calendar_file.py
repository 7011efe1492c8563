from datetime import UTC, date, datetime, time, timedelta

import pytest
from icalendar import Calendar

from core.chart.diary import bookings
from core.chart.diary.agenda import bookings_between
from core.chart.diary.bookings import Slot
from core.domain.errors import Refusal
from core.workflows.calendar_file import calendar_bytes

MADE = datetime(2026, 3, 1, tzinfo=UTC)
SLOT = Slot(date(2026, 3, 23), time(10), note="Bring the letter")
NAME = "Zoë O'Li; END:VEVENT, Jr"


@pytest.fixture
def series(records, vault):
    client_id = records.client(NAME, record_number="RN-7731")
    return list(vault.run(bookings.book, client_id, SLOT, times=2))


def exported(vault, made=MADE, names=False):
    return calendar_bytes(vault.run(bookings_between, date.min, date.max), made, names=names)


def events(vault, **options):
    return Calendar.from_ical(exported(vault, **options)).events


def test_by_default_one_clients_events_look_like_anothers(records, vault, series):
    vault.run(bookings.book, records.client("Ola Berg"), Slot(date(2026, 4, 1), time(9)))
    rest = {
        tuple(
            (key, event[key].to_ical()) for key in event if key not in ("UID", "DTSTART", "DTEND")
        )
        for event in events(vault)
    }
    assert len(rest) == 1
    assert len({event["UID"][:6] for event in events(vault)}) == 3
    text = exported(vault).decode()
    assert [word for word in ("Zoë", "7731", "letter", series[0][:8]) if word in text] == []


def test_names_are_given_when_asked_for_and_notes_never(vault, series):
    assert [event["SUMMARY"] for event in events(vault, names=True)] == [f"Appointment: {NAME}"] * 2
    assert b"letter" not in exported(vault, names=True)


def test_a_later_file_updates_the_same_events(vault, series):
    before = events(vault)
    vault.run(bookings.reschedule, series[0], Slot(date(2026, 3, 24)))
    vault.run(bookings.cancel, series[1])
    moved, cancelled = events(vault, made=MADE + timedelta(seconds=1))
    assert [moved["UID"], cancelled["UID"]] == [event["UID"] for event in before]
    assert moved["SEQUENCE"] > before[0]["SEQUENCE"]
    assert (moved.start, moved.end) == (date(2026, 3, 24), date(2026, 3, 25))
    assert (cancelled["STATUS"], cancelled["SUMMARY"]) == ("CANCELLED", "Cancelled appointment")


def test_ten_oclock_stays_ten_oclock_when_the_clocks_change(vault, series, zone):
    zone("Europe/London")
    assert [(event.start, event.end) for event in events(vault)] == [
        (datetime(2026, 3, 23, 10, tzinfo=UTC), datetime(2026, 3, 23, 10, 50, tzinfo=UTC)),
        (datetime(2026, 3, 30, 9, tzinfo=UTC), datetime(2026, 3, 30, 9, 50, tzinfo=UTC)),
    ]


def test_an_empty_diary_makes_no_file(vault):
    with pytest.raises(Refusal, match="Nothing is booked"):
        exported(vault)
