"""The proposed agenda and opening questions for the next session."""

from collections.abc import Sequence
from dataclasses import dataclass

import assets
from core.brief.patterns import Patterns
from core.chart.homework import HomeworkView
from core.chart.risks.episodes import Episode
from core.chart.sessions.record import SessionSummary
from core.domain.vocabulary import DISTORTIONS
from core.text.english.trim import shorten

_WORDS = assets.toml("brief.toml")
_MOST_QUESTIONS = 3


@dataclass(frozen=True)
class Plan:
    """The agenda and opening questions for the next session.

    `own` is the clinician's own plan, and is part of the agenda.
    """

    agenda: list[str]
    questions: list[str]
    own: Sequence[str] = ()


def plan_next_session(
    last: SessionSummary | None,
    missed_since: int,
    open_risks: Sequence[Episode],
    homework: Sequence[HomeworkView],
    patterns: Patterns,
    own: Sequence[str] = (),
) -> Plan:
    """Proposes the agenda and opening questions for the next session.

    An open risk item outranks every score, and the clinician's own plan outranks ours.
    """
    agenda, questions = [], []
    if open_risks:
        kinds = ", ".join(dict.fromkeys(risk.name.lower() for risk in open_risks))
        agenda.append(f"Review risk first ({kinds}), and the safety plan")
        questions.append(_WORDS["risk_questions"][open_risks[0].kind])
    if last is None:
        first = _WORDS["first_session"]
        return Plan(agenda + first["agenda"], (questions + first["questions"])[:_MOST_QUESTIONS])
    worse = [trend.instrument.name for trend in patterns.trends if trend.worsening]
    agenda.append(f"Mood check: {' and '.join(worse)} worse" if worse else "Mood check and bridge")
    if missed_since:
        agenda.append("Ask about the missed session" + ("s" if missed_since > 1 else ""))
    if waiting := [task for task in homework if task.set.outcome is None]:
        agenda.append("Review homework")
        task = shorten(waiting[0].set.task, 14).rstrip(".")
        questions.append(_WORDS["homework_question"].format(task=task))
    if own:
        agenda += own
    elif patterns.active:
        target = patterns.active[0]
        how = (
            f"try {target.technique.name.lower()} ({target.why})"
            if target.technique
            else target.why
        )
        agenda.append(f"{target.name}: {how}")
        questions.append(DISTORTIONS[target.type].question)
    else:
        agenda.append("Agree one recent situation to work on")
    agenda.append("Agree homework, sum up and ask for feedback")
    questions += _WORDS["general_questions"][: max(0, 2 - len(questions))]
    return Plan(agenda, questions[:_MOST_QUESTIONS], own)
