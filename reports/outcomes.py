"""The PDF of a caseload's outcomes, for a service or a supervisor."""

from collections.abc import Mapping
from datetime import date
from functools import partial

from reportlab.pdfgen.canvas import Canvas

from core.chart.clients import Details
from core.domain.dates import long_date
from core.domain.instruments import Instrument
from core.domain.settings import Settings
from core.workflows.outcomes import wording
from core.workflows.outcomes.attendance import STATES
from core.workflows.outcomes.change import Change, Tally
from core.workflows.outcomes.overview import OutcomeRow, Outcomes
from models.progress import Progress, quietly
from reports.blocks import Blocks
from reports.galley import Block, Galley, Place
from reports.layout import Cell, Row, Stack
from reports.page import Page
from reports.palette import ACCENT, ALERT, MUTED, RULE

_TITLE = "Outcomes"
_DEFINITIONS = (
    "Each client's first score is compared with their last up to the end of the period. Improved "
    "and worse mean a reliable change; anything less is unchanged.",
    "A client has recovered if their first score was in the clinical range and their last is not. "
    "It is counted among those who began in that range. Reliable recovery needs improvement too.",
    "Appointments are the period's sessions and cancellations, whoever cancelled. Calls and "
    "messages are not counted. Endings are out of those whose therapy has ended.",
    "These are one caseload's scores, with no comparison group. They do not show what caused a "
    "change.",
)


def outcomes_pdf(shown: Outcomes, settings: Settings, progress: Progress = quietly) -> bytes:
    """The figures, and a list of clients by name if `shown` has any rows."""
    blocks = Blocks(9.4)
    about = [settings.clinician_name, wording.whose(shown), f"as at {long_date(date.today())}"]
    scores = [_questionnaire(each, blocks) for each in shown.tallies]
    if slips := wording.slips(shown):
        scores.append(blocks.text(slips))
    story = [
        *blocks.title(_TITLE, " · ".join(filter(None, about))),
        *blocks.section("From first score to last", scores, "No scores"),
        blocks.columns(
            blocks.section("Appointments", [_lines(wording.attendance_lines(shown), blocks)]),
            blocks.section("Endings", [_lines(wording.ending_lines(shown), blocks)]),
        ),
        *blocks.section("How these are counted", blocks.bullets(_DEFINITIONS)),
        *(blocks.section("Clients", [_clients(shown, blocks)]) if shown.rows else []),
    ]
    return Page(settings, _TITLE, Details(_TITLE, suggestions=False), progress).pdf(story)


class _Bar(Block):
    """One bar, shared among the changes in the order of the figures under it."""

    before = after = 3
    _HEIGHT = 11
    _FILLS = ((Change.IMPROVED, ACCENT), (Change.UNCHANGED, RULE), (Change.WORSE, ALERT))

    def __init__(self, changes: Mapping[Change, int]) -> None:
        self._changes = changes

    def lay(self, galley: Galley, at: Place) -> float:
        return galley.mark(at, self._HEIGHT, partial(self._draw, width=at.width))

    def _draw(self, canvas: Canvas, width: float) -> None:
        left, each = 0.0, width / sum(self._changes.values())
        for change, fill in self._FILLS:
            canvas.setFillColor(fill)
            canvas.rect(left, 0, each * self._changes[change], self._HEIGHT, stroke=0, fill=1)
            left += each * self._changes[change]


def _questionnaire(tally: Tally, blocks: Blocks) -> Block:
    titles = (*wording.CHANGES.values(), *wording.RECOVERIES)
    colours = (ACCENT, MUTED, ALERT, MUTED, MUTED)
    cells = [
        [blocks.text((title, blocks.muted.coloured(colour).bold)), blocks.text(figure)]
        for title, colour, figure in zip(titles, colours, wording.figures(tally), strict=True)
        if figure not in (wording.NOTHING, wording.NO_CUT_OFF)
    ]
    parts = [
        blocks.text((tally.instrument.name, blocks.body.bold), f"  {wording.basis(tally)}"),
        blocks.text((_thresholds(tally.instrument), blocks.muted)),
        *([_Bar(tally.changes)] if tally.changes and tally.paired else []),
        Row(cells, [1 / len(titles)] * len(cells), 6),
    ]
    whole = Stack(parts, opening=blocks.size * 8)
    whole.after = blocks.size
    return whole


def _thresholds(instrument: Instrument) -> str:
    least, cut_off = instrument.reliable_change, instrument.cut_off
    change = f"A change of {least} is reliable" if least else wording.NO_FIGURE
    side = "less" if instrument.higher_is_better else "more"
    case = "no cut-off" if cut_off is None else f"the clinical range is {cut_off} or {side}"
    return f"{change}; {case}."


def _lines(lines: Mapping[str, str], blocks: Blocks) -> Block:
    return blocks.table([[[blocks.text(c)] for c in line] for line in lines.items()], (0.45, 0.55))


def _clients(shown: Outcomes, blocks: Blocks) -> Block:
    def cells(row: OutcomeRow) -> list[Cell]:
        texts = (
            f"{row.name} ({row.record_number})" if row.record_number else row.name,
            wording.course(row.scores),
            wording.verdict(row.scores),
            wording.attended(row.attendance),
            STATES[row.state],
        )
        return [[blocks.text(text)] for text in texts]

    headings = ("Client", "First to last", "Outcome", "Attended", "Therapy")
    return blocks.table([*map(cells, shown.rows)], (0.21, 0.17, 0.23, 0.22, 0.17), headings)
