"""Patterns over the whole course: the heat map, priorities, what helped, and scores."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QGridLayout, QLayout, QProgressBar, QWidget

from core.brief.charts import score_chart
from core.brief.patterns import Patterns, Target, mark_target, patterns_of
from core.chart.measures.catalogue import offered_instruments
from core.chart.measures.trends import Trend, remove_sitting
from core.domain.dates import long_date
from core.domain.vocabulary import Mark
from desktop.patterns.heat_map import HeatMap
from desktop.patterns.score_form import ScoreForm
from desktop.patterns.score_import import import_scores
from desktop.shared.backend import Backend
from desktop.shared.client_tab import ClientTab
from desktop.shared.widgets.basics import (
    STRETCH,
    Button,
    Label,
    MenuButton,
    Scroller,
    card,
    column,
    row,
)
from desktop.shared.widgets.chart import ChartView
from desktop.shared.widgets.fields import Choice
from desktop.shared.widgets.form import Form

_NOTHING_YET = "Confirm findings under Sessions, and their pattern over time appears here."
_NO_SCORES = "Add a score to see its trend. Your own scales go under Settings › Measures."
_CHARTS_ACROSS = 2


class PatternsScreen(ClientTab):
    def __init__(self, backend: Backend, client_id: str) -> None:
        super().__init__(backend, client_id)
        self._patterns: Patterns | None = None
        self._page = Scroller()
        self.lay_out(column(self._page))

    def refresh(self) -> None:
        self.backend.ask(patterns_of, self.client_id).then(self, self._show)

    def _show(self, patterns: Patterns) -> None:
        if patterns == self._patterns:
            return
        self._patterns = patterns
        self._page.show_parts(
            card("Highest severity in each reviewed session", self._heat_map(patterns)),
            row((self._priorities(patterns.targets), 7), (_techniques(patterns), 4), spacing=10),
            self._scores(patterns.trends),
        )

    def _heat_map(self, patterns: Patterns) -> QWidget:
        if not patterns.targets:
            return Label(_NOTHING_YET, "muted")

        def show_words(target: int, session: int) -> None:
            session_id = patterns.counted[session].id
            spans = (
                f.quote.span
                for f in patterns.targets[target].occurrences
                if f.session_id == session_id
            )
            self.source_wanted.emit(session_id, next(spans, None))

        heat_map = HeatMap(patterns)
        heat_map.cellClicked.connect(show_words)
        heat_map.cellActivated.connect(show_words)
        return heat_map

    def _priorities(self, targets: list[Target]) -> QWidget:
        grid = QGridLayout()
        grid.setHorizontalSpacing(14)
        for place, title in enumerate(("Priority", "Recency", "Frequency", "Severity"), start=1):
            grid.addWidget(Label(title, "muted", wrap=False), 0, place)
        for line, target in enumerate(targets, start=1):
            parts = target.priority
            name = target.name + (f" ({target.mark})" if target.mark else "")
            grid.addWidget(
                Label(name, "muted" if target.mark is Mark.RESOLVED else "", wrap=False), line, 0
            )
            grid.addWidget(Label(f"{parts.score:.2f}", "strong", wrap=False), line, 1)
            for place, value in enumerate(
                (parts.recency, parts.frequency, parts.severity), start=2
            ):
                bar = QProgressBar(maximum=100, value=round(100 * value), textVisible=False)
                bar.setMinimumWidth(40)
                grid.addLayout(
                    row(Label(f"{value:.2f}", "muted", wrap=False), bar, spacing=5), line, place
                )
            grid.addWidget(MenuButton("Mark", self._marks(target), "link"), line, 5)
        return card("Priority", grid if targets else Label("No targets yet.", "muted"))

    def _marks(self, target: Target) -> dict[str, Callable[[], object]]:
        marks = {"Pin to the top": Mark.PINNED, "Resolved": Mark.RESOLVED, "Clear the mark": None}
        return {
            title: partial(self.backend.change, mark_target, self.client_id, target.type, mark)
            for title, mark in marks.items()
            if mark is not target.mark
        }

    def _scores(self, trends: list[Trend]) -> QWidget:
        actions = row(
            Button("Add a score", self._add, "link"),
            Button("Import…", lambda: import_scores(self, self.backend, self.client_id), "link"),
            Button("Remove…", lambda: self._remove(trends), "link") if trends else None,
        )
        charts = QGridLayout()
        charts.setHorizontalSpacing(24)
        charts.setVerticalSpacing(14)
        for place, trend in enumerate(trends):
            line, side = divmod(place, _CHARTS_ACROSS)
            charts.addLayout(_trend(trend), line, side)
            charts.setColumnStretch(side, 1)
        advice = Label(_NO_SCORES, "muted")
        return card(
            "",
            row((Label("Scores", "heading"), 1), actions),
            charts if trends else advice,
        )

    def _add(self) -> None:
        form = partial(ScoreForm, self, self.backend, self.client_id)
        self.backend.ask(offered_instruments).then(self, form)

    def _remove(self, trends: list[Trend]) -> None:
        listed = {
            key: f"{long_date(s.day)}: {s.summary}" for t in trends for key, s in t.sittings.items()
        }
        form = Form(self, "Remove a score", "A risk item that it opened stays until you close it.")
        chosen = form.add("Score", Choice(listed))
        form.offer(
            "Remove", lambda: self.backend.change(remove_sitting, chosen.value()), kind="danger"
        )


def _trend(trend: Trend) -> QLayout:
    return column(
        Label(trend.summary),
        Label(trend.warning, "alert" if trend.worsening else "caution") if trend.warning else None,
        STRETCH,
        ChartView(chart) if (chart := score_chart(trend)) else None,
        spacing=4,
    )


def _techniques(patterns: Patterns) -> QWidget:
    groups = {
        "Prefer": [r for r in patterns.techniques if r.is_worth_keeping],
        "Has not helped so far": [r for r in patterns.techniques if r.has_not_helped],
        "Too soon to say": [
            r for r in patterns.techniques if not (r.is_worth_keeping or r.has_not_helped)
        ],
    }
    lines = [
        line
        for title, records in groups.items()
        if records
        for line in (
            Label(title, "muted"),
            *(Label(f"{r.technique.name}: {r.summary}") for r in records),
        )
    ]
    return card(
        "What helped", *(lines or [Label("Record techniques under Sessions › Work done.", "muted")])
    )
