"""The PDFs of a supervised session and of the log of hours."""

from collections.abc import Sequence

from core.chart.clients import Details
from core.domain.dates import long_date
from core.domain.debrief import Debrief, Step, Try
from core.domain.packet import Packet, SharedNote, Verdict
from core.domain.rubric import TOP_SCORE
from core.domain.settings import Settings
from core.practice.attempts.drills import titles_of
from core.rating.rating import shown_totals
from core.supervision.hours import Spent, duration, totals
from models.progress import Progress, quietly
from reports.blocks import Blocks
from reports.chart import ChartBlock
from reports.galley import Block
from reports.layout import Cell
from reports.page import Page
from reports.palette import ACCENT, ALERT, ALERT_TINT, CAUTION, CAUTION_TINT, TINT


def supervision_pdf(packet: Packet, settings: Settings, progress: Progress = quietly) -> bytes:
    page = Page(settings, "Supervision record", Details(packet.title, suggestions=False), progress)
    return page.pdf(_record(packet, Blocks(9.4)))


def hours_pdf(log: list[Spent], settings: Settings, progress: Progress = quietly) -> bytes:
    blocks, whose = Blocks(), Details(settings.clinician_name, suggestions=False)
    rows = [(long_date(s.day), s.kind, duration(s.minutes), s.note) for s in log]
    table = _table(blocks, ("Date", "Kind", "Time", "Note"), rows, (0.17, 0.25, 0.14, 0.44))
    summed = blocks.bullets(f"{kind}: {time}" for kind, time in totals(log).items())
    story = [
        *blocks.title("Log of hours", settings.clinician_name),
        *blocks.section("Totals", summed, "No hours yet"),
        *blocks.section("Entries", [table] if log else [], "None"),
    ]
    return Page(settings, "Log of hours", whose, progress).pdf(story)


def _record(packet: Packet, blocks: Blocks) -> list[Block]:
    reply, debrief = packet.reply, packet.debrief
    about = [packet.title, packet.trainee and f"Trainee: {packet.trainee}", long_date(packet.day)]
    story = blocks.title("Supervision record", " · ".join(filter(None, about)))
    if debrief and debrief.unsafe:
        heading = blocks.text(("Unsafe practice", blocks.body.bold))
        story += blocks.panel([heading, *map(blocks.text, debrief.unsafe)], ALERT, ALERT_TINT)
    if debrief and debrief.risk:
        colours = (ALERT, ALERT_TINT) if debrief.risk_missed else (ACCENT, TINT)
        story += blocks.panel([blocks.text(debrief.risk)], *colours)
    if packet.verdict:
        story += _verdict_on_the_note(packet.verdict, blocks)
    reviewed = []
    if reply and reply.day:
        signed = f"Reviewed by {reply.supervisor or 'the supervisor'} on {long_date(reply.day)}"
        reviewed = [blocks.text((signed, blocks.muted))]
    if reply and reply.drills:
        reviewed.insert(0, blocks.text(f"Drills assigned: {titles_of(reply.drills)}"))
    whole = debrief if debrief and debrief.stages else None
    sections: dict[str, Sequence[Block]] = {
        "The trainee's question": [blocks.text(packet.question)] if packet.question else [],
        "The supervisor's view": (
            [blocks.text(reply.summary), *reviewed] if reply and packet.turns else []
        ),
        **({packet.note.title: _note(packet.note, blocks)} if packet.note else {}),
        f"Ratings: {packet.rating.rubric.title}": _ratings(packet, blocks) if packet.turns else [],
        "How it went": _how_it_went(whole, blocks) if whole else [],
        "Formulation": _formulation(whole, blocks) if whole else [],
        "The session": _conversation(packet, blocks) if packet.turns else [],
    }
    for title, content in sections.items():
        if content:
            story += blocks.section(title, content)
    return story


def _verdict_on_the_note(verdict: Verdict, blocks: Blocks) -> list[Block]:
    lines = [blocks.text((verdict.said, blocks.body.bold))]
    lines += map(blocks.text, verdict.comments.splitlines())
    return blocks.panel(lines, *((ACCENT, TINT) if verdict.approved else (CAUTION, CAUTION_TINT)))


def _note(note: SharedNote, blocks: Blocks) -> list[Block]:
    rows: list[list[Cell]] = [
        [
            [blocks.text((passage.title, blocks.body.bold))],
            [
                *map(blocks.text, passage.lines),
                *(blocks.text((line, blocks.muted)) for line in passage.byline.splitlines()),
            ],
        ]
        for passage in note.passages
    ]
    return [blocks.text((note.occasion, blocks.muted)), blocks.table(rows, (0.2, 0.8))]


def _table(
    blocks: Blocks,
    headings: tuple[str, ...],
    rows: Sequence[Sequence[str]],
    shares: tuple[float, ...],
) -> Block:
    return blocks.table([[[blocks.text(cell)] for cell in row] for row in rows], shares, headings)


def _ratings(packet: Packet, blocks: Blocks) -> list[Block]:
    rows: list[tuple[str, ...]] = [
        (
            name,
            *("–" if s is None else str(s) for s in scores),
            ", ".join(str(n + 1) for n in item.turns),
        )
        for (name, *scores), item in zip(packet.scores(), packet.rating.items, strict=True)
    ]
    corrected = packet.reply.scores if packet.reply else {}
    rows.append(
        ("Total, out of 100", *shown_totals(packet.rating, packet.own_scores, corrected), "")
    )
    headings = (f"Item, 0 to {TOP_SCORE}", "App", "Trainee", "Supervisor", "Turns")
    note = (
        "A dash is not rated, or not enough evidence. The app's ratings are never a pass or a fail."
    )
    return [
        _table(blocks, headings, rows, (0.32, 0.1, 0.12, 0.15, 0.31)),
        *map(blocks.text, filter(None, [packet.rating.cap])),
        blocks.text((note, blocks.muted)),
    ]


def _how_it_went(debrief: Debrief, blocks: Blocks) -> list[Block]:
    missing = ", ".join(stage for stage, covered in debrief.stages.items() if not covered)
    stages = f"Not covered: {missing}" if missing else "Every stage was covered"
    return [
        blocks.columns([ChartBlock(debrief.chart, 100)], blocks.bullets([stages, *debrief.facts]))
    ]


def _formulation(debrief: Debrief, blocks: Blocks) -> list[Block]:
    rows: list[tuple[str, ...]] = [
        (title, own or "–", hidden) for title, (own, hidden) in debrief.formulation.items()
    ]
    return [_table(blocks, ("", "The trainee's", "The case's"), rows, (0.2, 0.4, 0.4))]


def _conversation(packet: Packet, blocks: Blocks) -> list[Block]:
    comments = packet.reply.comments if packet.reply else {}
    rows: list[list[Cell]] = []
    for index, turn in enumerate(packet.turns):
        notes = (
            _notes(packet.debrief.steps[index // 2], blocks)
            if packet.debrief and not index % 2
            else []
        )
        if comments.get(index):
            notes.append(
                blocks.text(("Supervisor: ", blocks.body.coloured(ACCENT).bold), comments[index])
            )
        said = blocks.text((f"{turn.speaker}: ", blocks.body.bold), turn.text)
        rows.append([[blocks.text((str(index + 1), blocks.muted))], [said, *notes]])
    return [blocks.table(rows, (0.06, 0.94))]


def _notes(step: Step, blocks: Blocks) -> list[Block]:
    lines = [_verdict(step.kept) + (" A hint was used." if step.hints else "")]
    lines += [f"Taken back: “{each.therapist}” {_verdict(each)}" for each in step.taken_back]
    lines += [f"Disputed by the trainee: {step.dispute}"] if step.dispute else []
    return [blocks.text((line, blocks.muted)) for line in lines]


def _verdict(tried: Try) -> str:
    missed = f" Missed: {tried.feedback.missed}" if tried.feedback.missed else ""
    return f"{tried.feedback.skill}, {tried.moved}.{missed}"
