"""The charts of a client's patterns and scores."""

from collections.abc import Sequence

from core.brief.patterns import Patterns
from core.chart.measures.trends import Trend
from core.domain.dates import stacked_date
from core.domain.line_chart import Chart, Series

_MOST_LINES = 3
_MOST_LABELS = 6
_MOST_SESSIONS = 16


def severity_chart(patterns: Patterns) -> Chart | None:
    sessions = patterns.counted[-_MOST_SESSIONS:]
    if not patterns.active:
        return None
    xs = _spread(range(len(sessions)))
    series = [
        Series(
            t.name,
            [(x, (s - 1) / 4) for x, s in zip(xs, t.severities[-len(xs) :], strict=True) if s],
        )
        for t in patterns.active[:_MOST_LINES]
    ]
    x_labels = _thinned([(x, stacked_date(s.day)) for x, s in zip(xs, sessions, strict=True)])
    return Chart("Severity by session", series, x_labels, [(n / 4, str(n + 1)) for n in range(5)])


def score_chart(trend: Trend) -> Chart | None:
    instrument, points = trend.instrument, trend.points
    if not points:
        return None
    xs = _spread([day.toordinal() for day, _ in points])
    highest, cut_off = instrument.highest, instrument.cut_off
    line = [(x, total / highest) for x, (_, total) in zip(xs, points, strict=True)]
    levels = instrument.bands or [(total, "") for total in (0, highest // 2, highest)]
    y_labels = [(total / highest, f"{name} {total}".strip()) for total, name in levels]
    threshold = None if cut_off is None else (cut_off / highest, f"cut-off {cut_off}")
    x_labels = _thinned([(x, stacked_date(day)) for x, (day, _) in zip(xs, points, strict=True)])
    return Chart(instrument.name, [Series(instrument.name, line)], x_labels, y_labels, threshold)


def _spread(values: Sequence[int]) -> list[float]:
    span = values[-1] - values[0]
    return [(value - values[0]) / span if span else 0.5 for value in values]


def _thinned(labels: list[tuple[float, str]]) -> list[tuple[float, str]]:
    kept: list[tuple[float, str]] = []
    for label in reversed(labels):
        if not kept or kept[-1][0] - label[0] >= 1 / _MOST_LABELS:
            kept.append(label)
    return kept
