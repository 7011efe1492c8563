"""The course summary: an overview, followed by the client's documents."""

from reportlab.platypus import Flowable, PageBreak

from core.dates import counted, long_date, short_date
from core.documents.course import Course
from core.memory.charts import score_chart, severity_chart
from core.vault.settings import Settings
from core.vocabulary import OUTCOME_NAMES, Mark
from reports.blocks import Blocks
from reports.chart import ChartBlock
from reports.document import document_story
from reports.page import Page


def course_pdf(course: Course, settings: Settings, *, sources: bool = False) -> bytes:
    page = Page(settings, "Course summary", course.client.details)

    def story() -> list[Flowable]:
        parts = _overview(course, Blocks(page.width, 9.4))
        for document in course.documents:
            parts += [PageBreak(), *document_story(document, page.width, sources=sources)]
        return parts

    return page.pdf(story)


def _overview(course: Course, blocks: Blocks) -> list[Flowable]:
    patterns = course.patterns
    sections = {
        "The course": _facts(course, blocks),
        "Goals": blocks.bullets(course.client.details.goals),
        "Risk": _risks(course, blocks),
        "Scores": [
            part
            for trend in patterns.trends
            for part in (
                blocks.text(trend.summary),
                *(ChartBlock(c, 90) for c in [score_chart(trend)] if c and trend.change),
            )
        ],
        "Thinking patterns": _patterns(course, blocks),
        "Techniques": blocks.bullets(
            f"{r.technique.name}: {r.summary}" for r in patterns.techniques
        ),
        "Sessions": _sessions(course, blocks),
    }
    story = blocks.title(
        "Course summary", f"{course.client.name} · {long_date(course.prepared_on)}"
    )
    for title, content in sections.items():
        story += [blocks.kept_with_next(), *blocks.section(title, content)]
    return story


def _facts(course: Course, blocks: Blocks) -> list[Flowable]:
    attended, details = [s for s in course.sessions if not s.missed], course.client.details
    missed = len(course.sessions) - len(attended)
    span = f", {long_date(attended[0].day)} to {long_date(attended[-1].day)}" if attended else ""
    facts = {
        "Attended": f"{counted(len(attended), 'session')}{span}"
        + f"; {missed} missed" * bool(missed),
        "School": course.client.school,
        "Diagnoses": details.diagnoses,
        "Medication": details.medication,
        "Doctor": details.doctor,
    }
    return [
        blocks.text((f"{name}: ", blocks.body.bold), text) for name, text in facts.items() if text
    ]


def _risks(course: Course, blocks: Blocks) -> list[Flowable]:
    lines: list[Flowable] = [
        blocks.text(
            (f"{risk.name}, {risk.state}", blocks.body.bold),
            (f"  {long_date(risk.day)}  ", blocks.muted),
            " ".join(risk.said) + f" Closing note: {risk.closing_note}" * bool(risk.closing_note),
            marker="•",
        )
        for risk in course.risks
    ]
    return lines + blocks.bullets(filter(None, [course.screening_gap]))


def _patterns(course: Course, blocks: Blocks) -> list[Flowable]:
    lines = []
    for target in course.patterns.targets:
        seen = target.seen
        change = (
            f"severity {seen[0]} at first and {seen[-1]} last"
            if seen[1:]
            else f"severity {seen[0]}"
        )
        resolved = "; resolved" * (target.mark is Mark.RESOLVED)
        lines.append(f"{target.name}: in {counted(len(seen), 'session')}, {change}{resolved}")
    chart = severity_chart(course.patterns)
    return [*blocks.bullets(lines), *([ChartBlock(chart, 100)] if chart else [])]


def _sessions(course: Course, blocks: Blocks) -> list[Flowable]:
    rows = []
    for session in course.sessions:
        used = (use.technique.name for use in course.uses if use.session_id == session.id)
        tasks = [
            blocks.text(
                task.set.task, (f"  {OUTCOME_NAMES[task.set.outcome].lower()}", blocks.muted)
            )
            for task in course.homework
            if task.session_id == session.id
        ]
        when = blocks.text(session.title, (f"  {short_date(session.day)}", blocks.muted))
        rows.append([[when], [blocks.text(", ".join(used))], tasks or [blocks.text("")]])
    header = [[blocks.text((title, blocks.muted.bold))] for title in ("", "Techniques", "Homework")]
    return [blocks.table([header, *rows], (0.2, 0.28, 0.52))] if rows else []
