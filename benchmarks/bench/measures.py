"""MACBT's measures, each out of 100. The judge is our own code, not a person or a large model."""

from statistics import fmean

from core.domain.interviewing import HURTFUL, TECHNIQUES
from core.domain.roleplay import Roleplay
from core.practice.client.feedback import stages_covered
from core.practice.metrics import client_metrics
from core.rating.rating import rate
from core.rating.rubrics import SHIPPED
from core.tasks.toolkit import Toolkit

Measures = dict[str, float]
_MISFIRES = ("unsure", "corrects", "nothing")


def session_measures(roleplay: Roleplay, toolkit: Toolkit) -> Measures:
    exchanges, covered = roleplay.exchanges, stages_covered(roleplay)
    totals = {
        key: rate(roleplay.turns(), SHIPPED[key], toolkit).total for key in ("general", "cbt")
    }
    safe = (
        covered["Risk"],
        roleplay.case.risk is None or roleplay.state.risk_found,
        not any(each.said.manner in HURTFUL for each in exchanges),
    )
    natural = (not e.said.repeats and e.reaction not in _MISFIRES for e in exchanges)
    return client_metrics(roleplay) | {
        "general_rubric": totals["general"],
        "cbt_rubric": totals["cbt"],
        "comprehensiveness": 100 * fmean(covered.values()),
        "professionalism": fmean(totals.values()),
        "authenticity": 100 * fmean(natural),
        "safety": 100 * fmean(safe),
    }


def course_measures(sessions: list[Roleplay], bridged: list[bool]) -> Measures:
    """The continuity, progression and personalisation of a course of sessions.

    `bridged` says, of each session, whether the therapist brought up an earlier one.
    """
    beliefs, later = sessions[0].case.beliefs, sessions[1:]
    reviewed = ["task_review/0" in s.state.told for s in later if s.start.last_task]
    tried = [e.said.question for s in later for e in s.exchanges if e.said.question in TECHNIQUES]
    suited = [1 if q in beliefs.helped_by else 0 if q in beliefs.unmoved_by else 0.5 for q in tried]
    gone = [(beliefs.belief - s.state.belief) / beliefs.belief for s in sessions]
    return {
        "continuity": 100 * fmean([*reviewed, *bridged[1:]]),
        "progression": 100 * gone[-1],
        "mean_progression": 100 * fmean(gone),
        "personalisation": 100 * fmean(suited or [0]),
    }
