"""The options that say in which order a file writes its dates."""

from typing import Annotated

import typer

from core.text.written_dates import Order

DayFirst = Annotated[bool | None, typer.Option("--day-first/--month-first")]
YearFirst = Annotated[bool, typer.Option("--year-first")]
ORDER_OPTIONS = "--day-first, --month-first or --year-first"


def date_order(day_first: bool | None, year_first: bool) -> Order | None:
    orders = {True: Order.DAY, False: Order.MONTH, None: None}
    return Order.YEAR if year_first else orders[day_first]
