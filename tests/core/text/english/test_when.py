from datetime import date, time

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.text.english.when import minutes_in, when_from

TUESDAY = date(2026, 12, 1)


@pytest.mark.parametrize(
    ("words", "days", "at"),
    [
        ("11/12 10am", ["2026-12-11"], time(10)),
        ("12/10 at 2", ["2026-12-10"], time(14)),
        ("15.12.26 9.30am", ["2026-12-15"], time(9, 30)),
        ("2026-12-08 14:00", ["2026-12-08"], time(14)),
        ("Jan 8th @ 12pm", ["2027-01-08"], time(12)),
        ("8 Jan", ["2027-01-08"], None),
        ("Mon 21st", ["2026-12-21"], None),
        ("Tues 4:30", ["2026-12-08"], time(16, 30)),
        ("next Thurs 11am", ["2026-12-03", "2026-12-10"], time(11)),
        ("2/52", ["2026-12-15"], None),
        ("in 1/12", ["2027-01-01"], None),
        ("two weeks, Friday", ["2026-12-18"], None),
        ("2-3 weeks", ["2026-12-22"], None),
        ("Tuesday 10.15", ["2026-12-08"], time(10, 15)),
        ("a fortnight", ["2026-12-15"], None),
        ("next wk", ["2026-12-08"], None),
        ("tomorrow 9am", ["2026-12-02"], time(9)),
        ("when she is back", [], None),
        ("31/2", [], None),
    ],
)
def test_dates_ahead_are_read_as_they_are_typed(words, days, at):
    when = when_from(words, TUESDAY)
    assert ([day.isoformat() for day in when.days], when.at) == (days, at)


def test_a_date_that_could_be_either_way_round_keeps_both_readings():
    assert when_from("2/3", date(2027, 1, 27)).days == [date(2027, 2, 3), date(2027, 3, 2)]
    assert when_from("Tues 2/3", date(2027, 1, 27)).days == [date(2027, 3, 2)]


@given(st.lists(st.sampled_from([*"0129/.:-@ ", "am", "pm", "th", "wk", "mon", "may", "in "])))
def test_no_day_is_read_as_earlier_than_the_week_of_the_session(parts):
    assert all((TUESDAY - day).days < 7 for day in when_from("".join(parts), TUESDAY).days)


@pytest.mark.parametrize(
    ("words", "minutes"),
    [
        ("S3 50min", 50),
        ("10 min late, 40 mins", 40),
        ("half an hour", 30),
        ("1 hr 30 min", 90),
        ("an hour and a half", 90),
        ("1.5h", 90),
        ("fifty minute hour", 50),
        ("S3 with her", None),
    ],
)
def test_a_length_is_read_in_minutes(words, minutes):
    assert minutes_in(words) == minutes
