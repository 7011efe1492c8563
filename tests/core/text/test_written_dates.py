from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.domain.errors import Refusal
from core.text.written_dates import AmbiguousDates, Order, as_a_cell, moment_in, order_of, typed_day

NEW_YEAR = date(2027, 1, 1)


@pytest.mark.parametrize(
    ("typed", "day"),
    [
        ("4 Dec 2026", date(2026, 12, 4)),
        ("11 Dec", date(2026, 12, 11)),
        ("dec 11th", date(2026, 12, 11)),
        ("Fri 11 December 26", date(2026, 12, 11)),
        ("14/12", date(2026, 12, 14)),
        ("12/14/26", date(2026, 12, 14)),
        ("14.12.2026", date(2026, 12, 14)),
        ("2026-12-04", date(2026, 12, 4)),
        ("1 Jan", NEW_YEAR),
        ("yesterday", date(2026, 12, 31)),
    ],
)
def test_a_date_in_any_usual_spelling(typed, day):
    assert typed_day(typed, NEW_YEAR) == day


def test_an_appointment_without_a_year_is_the_next_such_day():
    assert typed_day("5 Jan", date(2026, 12, 20), ahead=True) == date(2027, 1, 5)


@pytest.mark.parametrize(
    "typed", ["4/12/2026", "4/12", "26-03-14", "Dec", "Dec 2026", "31 Feb", ""]
)
def test_a_date_that_is_unclear_is_refused(typed):
    with pytest.raises(Refusal):
        typed_day(typed, NEW_YEAR)


def test_a_year_that_may_come_first_is_asked_about():
    with pytest.raises(AmbiguousDates, match="year first"):
        order_of(["26-03-14", "26-03-21"])
    assert moment_in("26-03-14", order_of(["26-03-14"], Order.YEAR)).date() == date(2026, 3, 14)
    assert order_of(["26/03/25", "02/04/25"]) is Order.DAY


SPELLINGS = {
    "%Y-%m-%d": None,
    "%Y/%m/%d %H:%M:%S": None,
    "%Y%m%d": None,
    "%d %b %Y": None,
    "%d-%b-%y": None,
    "%A, %B %d, %Y": None,
    "%d/%m/%Y": Order.DAY,
    "%a %d.%m.%y": Order.DAY,
    "%m/%d/%Y %I:%M %p": Order.MONTH,
    "%y-%m-%d": Order.YEAR,
}


@given(
    st.dates(date(2015, 1, 1), date(2026, 12, 31)),
    st.sampled_from([*SPELLINGS]),
    st.sampled_from(Order),
)
def test_every_spelling_gives_its_own_day(day, spelling, otherwise):
    assert moment_in(f"{day:{spelling}}", SPELLINGS[spelling] or otherwise).date() == day


@pytest.mark.parametrize(
    ("typed", "ahead", "day"),
    [("Wed", True, 6), ("monday", True, 4), ("Mon", False, 4), ("fri", False, 1)],
)
def test_a_weekday_is_the_nearest_one_in_that_direction(typed, ahead, day):
    assert typed_day(typed, date(2027, 1, 4), ahead=ahead) == date(2027, 1, day)


@pytest.mark.parametrize(
    ("figures", "day"),
    [
        ("20101985", date(1985, 10, 20)),
        ("19121970", date(1970, 12, 19)),
        ("19851020", date(1985, 10, 20)),
        ("20121001", date(2012, 10, 1)),
    ],
)
def test_eight_figures_begin_with_a_year_only_if_a_month_follows(figures, day):
    cell = as_a_cell(figures)
    assert moment_in(cell, order_of([cell])).date() == day
