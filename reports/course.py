"""The course summary: an overview, followed by the client's documents."""

from core.brief.charts import score_chart, severity_chart
from core.documents.course import Course
from core.domain.dates import counted, long_date
from core.domain.settings import Settings
from core.domain.vocabulary import OUTCOME_NAMES, Mark
from models.progress import Progress, quietly
from reports.blocks import Blocks
from reports.chart import ChartBlock
from reports.document import document_stories
from reports.galley import Block
from reports.page import Page
from reports.risk import episode_lines


def course_pdf(
    course: Course, settings: Settings, progress: Progress = quietly, *, sources: bool = False
) -> bytes:
    stories = [_overview(course, Blocks(9.4))]
    for document in course.documents:
        stories += document_stories(document, sources=sources)
    return Page(settings, "Course summary", course.client.details, progress).pdf(*stories)


def _overview(course: Course, blocks: Blocks) -> list[Block]:
    patterns = course.patterns
    sections = {
        "The course": _facts(course, blocks),
        "Goals": blocks.bullets(course.client.details.goals),
        "Risk": _risks(course, blocks),
        "Scores": [
            part
            for trend in patterns.trends
            for part in (
                blocks.text(trend.course),
                *(ChartBlock(c, 98) for c in [score_chart(trend)] if c and trend.change),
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
        story += blocks.section(title, content)
    return story


def _facts(course: Course, blocks: Blocks) -> list[Block]:
    attended, details = [s for s in course.sessions if s.number], course.client.details
    missed = sum(session.missed for session in course.sessions)
    span = f", {long_date(attended[0].day)} to {long_date(attended[-1].day)}" if attended else ""
    absences = f"; {missed} missed" if missed else ""
    facts = {
        "Attended": f"{counted(len(attended), 'session')}{span}{absences}",
        "School": course.client.school,
        "Diagnoses": details.diagnoses,
        "Medication": details.medication,
        "Doctor": details.doctor,
    }
    return [
        blocks.text((f"{name}: ", blocks.body.bold), text) for name, text in facts.items() if text
    ]


def _risks(course: Course, blocks: Blocks) -> list[Block]:
    lines = [line for episode in course.risks for line in episode_lines(episode, blocks)]
    return lines + blocks.bullets(filter(None, [course.screening_gap]))


def _patterns(course: Course, blocks: Blocks) -> list[Block]:
    lines = []
    for target in course.patterns.targets:
        seen = target.seen
        change = (
            f"severity {seen[0]} at first and {seen[-1]} last"
            if seen[1:]
            else f"severity {seen[0]}"
        )
        resolved = "; resolved" if target.mark is Mark.RESOLVED else ""
        lines.append(f"{target.name}: in {counted(len(seen), 'session')}, {change}{resolved}")
    chart = severity_chart(course.patterns)
    return [*blocks.bullets(lines), *([ChartBlock(chart, 108)] if chart else [])]


def _sessions(course: Course, blocks: Blocks) -> list[Block]:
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
        when = blocks.text(session.title, (f"  {long_date(session.day)}", blocks.muted))
        rows.append([[when], [blocks.text(", ".join(used))], tasks])
    headings = ("", "Techniques", "Homework")
    return [blocks.table(rows, (0.24, 0.27, 0.49), headings)] if rows else []
