"""The brief on the screen, in the same order as on paper."""

from collections.abc import Iterable
from datetime import date
from functools import partial

from PySide6.QtWidgets import QLayout, QWidget

from core.brief import bridge
from core.brief.brief import Brief, brief_for
from core.brief.charts import severity_chart
from core.brief.patterns import Target
from core.chart.findings.review import FindingView
from core.domain.dates import long_date
from core.domain.vocabulary import NOT_DOCUMENTED, OUTCOME_NAMES
from core.tasks.writing import BRIDGE, scribe_for
from desktop.shared import exporting
from desktop.shared.backend import Backend
from desktop.shared.client_tab import ClientTab
from desktop.shared.export_preview import ExportPreview
from desktop.shared.forms.terms_form import terms_form
from desktop.shared.forms.work_forms import homework_form
from desktop.shared.risk_rows import check_row, risk_row
from desktop.shared.widgets.basics import (
    Button,
    Label,
    Part,
    Scroller,
    captioned,
    card,
    column,
    or_else,
    row,
)
from desktop.shared.widgets.chart import ChartView

_MOST_UNREVIEWED, _MOST_TASKS, _MOST_CHECKS = 4, 12, 12


class BriefScreen(ClientTab):
    def __init__(self, backend: Backend, client_id: str) -> None:
        super().__init__(backend, client_id)
        self._brief: Brief | None = None
        self._tried: list[bridge.BridgeJob] = []
        self._subtitle, self._page = Label(kind="muted"), Scroller()
        top = row((self._subtitle, 1), Button("Export as PDF", self._export))
        self.lay_out(column(top, (self._page, 1)))

    def refresh(self) -> None:
        self.backend.ask(brief_for, self.client_id, date.today()).then(self, self._show)
        self.backend.ask(bridge.bridge_job, self.client_id).then(self, self._shorten_bridge)

    def _show(self, brief: Brief) -> None:
        if brief == self._brief:
            return
        self._brief = brief
        self._subtitle.setText(brief.subtitle)
        agenda = (
            Label(f"{number}. {item}", "strong" if item in brief.plan.own else "")
            for number, item in enumerate(brief.plan.agenda, start=1)
        )
        self._page.show_parts(
            self._risk(brief),
            card("", captioned(brief.at_a_glance)) if brief.at_a_glance else None,
            row(
                (self._homework(brief), 3), (_bridge(brief), 4), (self._goals(brief), 3), spacing=10
            ),
            row((self._targets(brief), 7), (_helped(brief), 4), spacing=10),
            row(
                (card("Proposed agenda", *agenda), 1),
                (card("Opening questions", *_listed(brief.plan.questions)), 1),
                spacing=10,
            ),
            self._unreviewed(brief.unreviewed),
        )

    def _risk(self, brief: Brief) -> QWidget:
        items = [
            risk_row(self, self.backend, risk, self.source_wanted.emit)
            for risk in (*brief.open_risks, *brief.risk_history)
        ]
        latest = brief.checks[-_MOST_CHECKS:]
        older = len(brief.checks) - len(latest)
        none_open = "" if brief.open_risks else "No open risk items. "
        status = Label(f"{none_open}Risk last asked about: {brief.risk_last_asked}.", "muted")
        gap = (
            Label(f"{brief.screening_gap}.{self._why_unread(brief)}", "caution")
            if brief.screening_gap
            else None
        )
        return card(
            "",
            *items,
            Label(f"More checks wait behind these: {older}.", "caution") if older else None,
            *(check_row(self.backend, check, self.source_wanted.emit) for check in latest),
            captioned({"Safety plan": brief.safety_plan_in_short}) if brief.open_risks else None,
            gap,
            status,
            kind="alert" if brief.open_risks else "caution" if gap or brief.checks else "card",
        )

    def _why_unread(self, brief: Brief) -> str:
        if not brief.client.details.suggestions:
            return " Suggestions are off for this client."
        return (
            "" if self.backend.toolkit.store.can_read() else " Get the reading models in Settings."
        )

    def _homework(self, brief: Brief) -> QWidget:
        rows = [
            row(
                (Label(task.set.task), 1),
                Button(
                    OUTCOME_NAMES[task.set.outcome],
                    partial(
                        homework_form, self, self.backend, self.client_id, task.session_id, task
                    ),
                    "link",
                ),
            )
            for task in brief.homework[:_MOST_TASKS]
        ]
        more = len(brief.homework) - len(rows)
        rest = Label(f"And {more} more, under Sessions.", "muted") if more else None
        return card("Homework", *or_else(rows, "None set."), rest)

    def _goals(self, brief: Brief) -> QWidget:
        goals = (
            column(
                Label(goal.words, "strong"),
                *(Label(f"– {step.line}") for step in goal.steps),
                Label(goal.attention, "muted") if goal.attention else None,
                spacing=0,
            )
            for goal in brief.goals
        )
        edit = Button("Objectives…", lambda: terms_form(self, self.backend, brief.client), "link")
        return card("Goals", *or_else(goals, "None yet."), action=edit)

    def _targets(self, brief: Brief) -> QWidget:
        advice = "Confirm findings under Sessions, and the top three targets appear here."
        return card("Targets", *or_else(map(self._target, brief.targets), advice))

    def _target(self, target: Target) -> QLayout:
        parts = target.priority
        pinned = ", pinned" if target.mark else ""
        score = f"priority {parts.score:.2f}{pinned}: {parts.in_parts}"
        heading = row(Label(target.name, "strong", wrap=False), (Label(score, "muted"), 1))
        return column(heading, *map(self._quote, reversed(target.occurrences[-2:])), spacing=0)

    def _quote(self, finding: FindingView, lead: str = "") -> QLayout:
        show = partial(self.source_wanted.emit, finding.session_id, finding.quote.span)
        day = Button(long_date(finding.day), show, "link")
        day.setFixedWidth(96)
        return row(day, (Label(lead + finding.quote.attributed), 1), spacing=4)

    def _unreviewed(self, findings: list[FindingView]) -> Part:
        if not findings:
            return None
        title = f"Not yet reviewed: {len(findings)} suggested, and not counted above"
        return card(
            title,
            *(self._quote(f, f"{f.name}?  ") for f in findings[:_MOST_UNREVIEWED]),
            kind="caution",
        )

    def _shorten_bridge(self, job: bridge.BridgeJob | None) -> None:
        """Has the wording model shorten the bridge's lines, once for each job, and stores them.

        The brief is already showing, with trimmed quotes; the model's lines may follow.
        """
        if job is None or job in self._tried:
            return
        self._tried.append(job)
        backend = self.backend

        def shorten() -> dict[str, str]:
            scribe = scribe_for(BRIDGE, backend.toolkit)
            return bridge.word_bridge(job, scribe) if scribe else {}

        backend.writing.run(shorten).then(
            backend, lambda lines: lines and backend.change(bridge.store_bridge, job, lines)
        )

    def _export(self) -> None:
        ExportPreview(
            self, self.backend, lambda _: self.backend.ask(exporting.briefs, [self.client_id])
        )


def _listed(lines: Iterable[str], empty: str = NOT_DOCUMENTED) -> list[Part]:
    return or_else((Label(f"• {line}") for line in lines), empty)


def _bridge(brief: Brief) -> QWidget:
    lines = [
        f"{line.label}: {line.text}" + (" (shortened by the local model)" if line.by_model else "")
        for line in brief.bridge
    ]
    empty = NOT_DOCUMENTED if brief.last else "Choose New session to add the first one."
    return card("Bridge from last time", *or_else(map(Label, lines), empty))


def _helped(brief: Brief) -> QWidget:
    records = [record for record in brief.patterns.techniques if record.rated]
    lines = [
        Label(f"{r.technique.name}: {r.summary}", "" if r.is_worth_keeping else "muted")
        for r in records
    ]
    chart = severity_chart(brief.patterns)
    return card(
        "What helped, and what did not",
        *or_else(lines, "Record techniques under Sessions to see this."),
        *([Label(chart.title, "heading"), ChartView(chart, 130)] if chart else []),
    )
