"""Makes the diary's iCalendar file, for the window and the command line alike."""

from collections.abc import Sequence

from core.chart.diary.agenda import BookingView
from core.domain.dates import now
from core.workflows.calendar_file import calendar_bytes
from desktop.shared.export_file import Export


def calendar_export(bookings: Sequence[BookingView], *, names: bool) -> Export:
    """Only a file with names is a copy of its clients' records, which an erasure must list."""
    named = sorted({each.client_id for each in bookings}) if names else []
    subject = "diary, with names" if names else "diary"
    return Export(calendar_bytes(bookings, now(), names=names), "diary.ics", subject, named)
