"""How a trainee's sessions, and each of their skills, have changed."""

from collections.abc import Iterable

from core.domain.attempt import Summary
from core.domain.line_chart import Chart, counted_chart
from core.domain.rubric import TOP_SCORE
from core.practice.attempts.drills import DRILLS


def charts_of(summaries: Iterable[Summary]) -> dict[str, Chart]:
    """By title: the sessions as a whole, then each item of a rubric, then each drill."""
    rated = [summary for summary in summaries if summary.total is not None]
    sessions = [summary for summary in rated if not summary.drill]
    lines = {
        "Whole sessions": {
            "Rating": [(summary.total or 0) / 100 for summary in sessions],
            "Trust at the end": [summary.trust for summary in sessions],
            "Share of reflections": [summary.reflective_share for summary in sessions],
        }
    }
    for name in dict.fromkeys(name for summary in sessions for name in summary.scores):
        lines[name] = {"Rating": [s.scores[name] / TOP_SCORE for s in sessions if name in s.scores]}
    for skill, drill in DRILLS.items():
        tries = [(s.drill.level, s.total or 0) for s in rated if s.drill and s.drill.skill == skill]
        lines[f"Drill: {drill.title.lower()}"] = {
            "Goals met": [total / 100 for _, total in tries],
            "Difficulty": [level / len(drill.levels) for level, _ in tries],
        }
    return {
        title: counted_chart(f"{title}, by attempt", each, 1)
        for title, each in lines.items()
        if all(each.values())
    }
