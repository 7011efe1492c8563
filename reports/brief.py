"""The pre-session brief: one page, unless risk alone needs more."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from core.brief.brief import Brief
from core.brief.charts import score_chart, severity_chart
from core.brief.goals import GoalProgress
from core.brief.patterns import Target
from core.domain.dates import appointment_time, long_date
from core.domain.settings import Settings
from core.domain.vocabulary import OUTCOME_NAMES, Mark
from core.text.english.trim import shorten
from models.progress import Progress, quietly
from reports.blocks import Blocks
from reports.chart import ChartBlock
from reports.galley import Block
from reports.page import Page
from reports.palette import ALERT, ALERT_TINT, CAUTION, CAUTION_TINT, RULE, TINT
from reports.risk import episode_lines

_LEFT = 0.4
_NEVER_CUT = ("Medication", "Scores")
# Size of type, items in a list, and words in an item: from roomy to tight.
_FITS = ((9.4, 5, 60), (8.9, 4, 40), (8.5, 4, 32), (8.2, 3, 24), (7.8, 2, 16), (7.4, 1, 12))


def brief_pdf(brief: Brief, settings: Settings, progress: Progress = quietly) -> bytes:
    page = Page(settings, "Pre-session brief", brief.client.details, progress)
    stories = [_Sheet(brief, Blocks(size), most, words).story for size, most, words in _FITS]
    for story in stories:
        if len(leaves := page.leaves(story())) == 1:
            return page.draw(leaves)
    # It needs more pages anyway, so it can afford some room.
    return page.pdf(stories[1]())


@dataclass(frozen=True)
class _Sheet:
    brief: Brief
    blocks: Blocks
    most: int
    words: int

    def story(self) -> list[Block]:
        brief, blocks = self.brief, self.blocks
        appointment = brief.client.details.next_appointment
        upcoming = appointment and appointment.date() >= brief.prepared_on
        when = (
            appointment_time(appointment)
            if appointment and upcoming
            else long_date(brief.prepared_on)
        )
        agenda = [
            blocks.text(
                (self._cut(item), blocks.body.bold) if item in brief.plan.own else item,
                marker=f"{n}.",
            )
            for n, item in enumerate(brief.plan.agenda, 1)
        ]
        return [
            *blocks.title(brief.client.name, f"Pre-session brief · {when} · {brief.subtitle}"),
            *self._risk(),
            *self._at_a_glance(),
            blocks.columns(
                blocks.section("Homework", self._homework(), "None set"),
                blocks.section("Bridge from last time", self._bridge()),
                _LEFT,
            ),
            *blocks.section("Goals", self._capped([*map(self._goal, brief.goals)])),
            *blocks.section("Targets", self._targets(), "No confirmed findings yet"),
            blocks.columns(
                blocks.section(
                    "What helped, and what did not", self._helped(), "No technique rated yet"
                ),
                self._trend(),
                _LEFT,
            ),
            blocks.columns(
                blocks.section("Proposed agenda", agenda),
                blocks.section("Opening questions", blocks.bullets(brief.plan.questions)),
                _LEFT,
            ),
            *self._unreviewed(),
        ]

    def _cut(self, text: str) -> str:
        return shorten(" ".join(text.split()), self.words)[: self.words * 12]

    def _capped(self, items: Sequence[Block]) -> list[Block]:
        if (more := len(items) - self.most) <= 0:
            return list(items)
        note = self.blocks.text((f"and {more} more in the app", self.blocks.muted))
        return [*items[: self.most], note]

    def _risk(self) -> list[Block]:
        """The risk panel, which is never cut, however tight the fit."""
        brief, blocks = self.brief, self.blocks
        lines: list[Block] = []
        for episode in (*brief.open_risks, *brief.risk_history):
            lines += episode_lines(episode, blocks)
        if brief.open_risks:
            lines.append(blocks.captioned({"Safety plan": brief.safety_plan_in_short}))
        for check in brief.checks:
            title = f"{check.title}, {long_date(check.day)}.  "
            lines.append(
                blocks.text((title, blocks.body.bold.coloured(CAUTION)), " ".join(check.said))
            )
        status = [] if brief.open_risks else [("No open risk items.  ", blocks.body.bold)]
        if brief.screening_gap:
            status.append((f"{brief.screening_gap}.  ", blocks.body.bold.coloured(CAUTION)))
        lines.append(blocks.text(*status, f"Risk last asked about: {brief.risk_last_asked}."))
        if brief.open_risks:
            return blocks.panel(lines, ALERT, ALERT_TINT)
        return blocks.panel(
            lines,
            *((CAUTION, CAUTION_TINT) if brief.screening_gap or brief.checks else (RULE, TINT)),
        )

    def _at_a_glance(self) -> list[Block]:
        lines = {
            caption: text
            if caption in _NEVER_CUT
            else "\n".join(map(self._cut, text.splitlines()[-self.most :]))
            for caption, text in self.brief.at_a_glance.items()
        }
        return self.blocks.panel([self.blocks.captioned(lines)], RULE, TINT) if lines else []

    def _homework(self) -> list[Block]:
        blocks = self.blocks
        return self._capped(
            [
                blocks.text(
                    self._cut(task.set.task),
                    (
                        f"  {long_date(task.day)} · {OUTCOME_NAMES[task.set.outcome].lower()}",
                        blocks.muted,
                    ),
                    marker="•",
                )
                for task in self.brief.homework
            ]
        )

    def _bridge(self) -> list[Block]:
        blocks = self.blocks
        return [
            blocks.text(
                (f"{line.label}: ", blocks.body.bold),
                self._cut(line.text),
                ("  shortened by the local model" if line.by_model else "", blocks.muted),
            )
            for line in self.brief.bridge
        ]

    def _goal(self, goal: GoalProgress) -> Block:
        steps = [self._cut(step.line) for step in goal.steps[: self.most]]
        progress = " · ".join(filter(None, [*steps, goal.attention]))
        return self.blocks.text(
            self._cut(goal.words), (f"  {progress}", self.blocks.muted), marker="•"
        )

    def _targets(self) -> list[Block]:
        rows = [self._target(target) for target in self.brief.targets]
        return [self.blocks.table(rows, (_LEFT + 0.02, 0.98 - _LEFT))] if rows else []

    def _target(self, target: Target) -> list[list[Block]]:
        blocks, priority = self.blocks, target.priority
        pinned = ", pinned" if target.mark is Mark.PINNED else ""
        quotes = [
            blocks.text(
                (f"{long_date(finding.day)}  ", blocks.muted), self._cut(finding.quote.attributed)
            )
            for finding in reversed(target.occurrences[-min(2, self.most) :])
        ]
        name = blocks.text(
            (target.name, blocks.body.bold),
            (f"  priority {priority.score:.2f}{pinned}", blocks.muted),
        )
        return [[name, blocks.text((priority.in_parts, blocks.muted))], list(quotes)]

    def _helped(self) -> list[Block]:
        records, blocks = self.brief.patterns.techniques, self.blocks

        def listed(label: str, names: Iterable[str]) -> list[Block]:
            lines = self._capped(blocks.bullets(names))
            return [blocks.text((label, blocks.muted.bold)), *lines] if lines else []

        return [
            *listed(
                "Helped",
                (f"{r.technique.name}: {r.summary}" for r in records if r.is_worth_keeping),
            ),
            *listed(
                "Not so far",
                (f"{r.technique.name}: {r.summary}" for r in records if r.has_not_helped),
            ),
        ]

    def _trend(self) -> list[Block]:
        patterns, blocks = self.brief.patterns, self.blocks
        chart = severity_chart(patterns) or next(
            filter(None, map(score_chart, patterns.trends)), None
        )
        drawn: list[Block] = [ChartBlock(chart, blocks.size * 10.3)] if chart else []
        return blocks.section(chart.title if chart else "Trend", drawn, "Nothing to chart yet")

    def _unreviewed(self) -> list[Block]:
        blocks, findings = self.blocks, self.brief.unreviewed
        if not findings:
            return []
        title = f"Not yet reviewed: {len(findings)} suggested, and not counted above"
        lines = [
            blocks.text(
                (f"{f.name}?  {long_date(f.day)}  ", blocks.muted), self._cut(f.quote.attributed)
            )
            for f in findings[: min(2, self.most)]
        ]
        return blocks.panel(
            [blocks.text((title, blocks.body.bold.coloured(CAUTION))), *lines],
            CAUTION,
            CAUTION_TINT,
        )
