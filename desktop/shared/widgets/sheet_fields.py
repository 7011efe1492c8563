"""Fields that say how a file is to be understood: its columns, and the order of its dates."""

from collections.abc import Callable, Mapping

from core.text.written_dates import Order
from desktop.shared.widgets.basics import Scroller, grid
from desktop.shared.widgets.fields import Choice

_ORDERS = {"": "As the dates show"} | {order: f"The {order} comes first" for order in Order}
_LONGEST_HEADING = 60


class ColumnMeanings(Scroller):
    def show_columns(
        self,
        columns: Mapping[str, str],
        meanings: Mapping[str, str],
        chosen: Callable[[str, str], object],
    ) -> None:
        """Lists each heading beside its meaning. `chosen` is given a heading and its new one."""

        def listed(heading: str, meaning: str) -> tuple[str, Choice]:
            choice = Choice(meanings, meaning, f"Column {heading}")
            choice.setFixedWidth(200)
            choice.on_edit(lambda: chosen(heading, choice.value()))
            # A form repeats its question before each item, so the end says the most.
            is_long = len(heading) > _LONGEST_HEADING
            return (
                f"…{heading[-_LONGEST_HEADING:].partition(' ')[2]}" if is_long else heading,
                choice,
            )

        rows = [listed(*pair) for pair in columns.items()]
        self.show_parts(grid(("In the file", "Read as"), rows, (1, 0)))


class DateOrder(Choice):
    def __init__(self) -> None:
        super().__init__(_ORDERS, name="Order of dates")
        self.setFixedWidth(210)

    def order(self) -> Order | None:
        return Order(self.value()) if self.value() else None
