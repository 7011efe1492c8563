"""A line chart as plain values, for the window and the PDFs to draw alike."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

_MOST_LABELS = 8


@dataclass(frozen=True)
class Series:
    name: str
    points: list[tuple[float, float]]


@dataclass(frozen=True)
class Chart:
    """A line chart in which every position runs from 0 to 1. Each y label has a grid line.

    `threshold` is a dashed line across it, with a label at its right end.
    """

    title: str
    series: list[Series]
    x_labels: list[tuple[float, str]]
    y_labels: list[tuple[float, str]]
    threshold: tuple[float, str] | None = None

    @property
    def description(self) -> str:
        lines = [series.name for series in self.series]
        return (
            f"{self.title}: {', '.join([*lines, self.threshold[1]] if self.threshold else lines)}"
        )

    @property
    def x_label_lines(self) -> int:
        """How many lines of text go under the axis."""
        return max(len(text.splitlines()) for _, text in self.x_labels)


def counted_chart(title: str, lines: Mapping[str, Sequence[float]], first: int) -> Chart:
    """A chart of values from 0 to 1, shown out of 100, against a count that begins at `first`."""
    last = max(map(len, lines.values())) - 1
    xs = [number / last if last else 0.5 for number in range(last + 1)]
    return Chart(
        title,
        [Series(name, list(zip(xs, values, strict=False))) for name, values in lines.items()],
        [(x, str(first + n)) for n, x in enumerate(xs)][:: last // _MOST_LABELS + 1],
        [(level / 100, str(level)) for level in (0, 50, 100)],
    )
