"""The parts that run the stages. Each says which moves its stage has to make, in order."""

from collections.abc import Callable, Sequence

from core.domain.vocabulary import DISTORTIONS
from core.guided.protocols import MOVES
from core.guided.working_memory import Briefing, Working

Agent = Callable[[Working, Briefing], list[str]]
_BY_TECHNIQUE = {move.technique: key for key, move in MOVES.items() if key.startswith("use_")}
_SUITS_ANY_THOUGHT = ("double_standard", "other_explanations", "costs_and_benefits")


def navigator(working: Working, briefing: Briefing) -> list[str]:
    return with_one_review(working.current.moves, briefing)


def with_one_review(moves: Sequence[str], briefing: Briefing) -> list[str]:
    """The moves, without the plain homework review if an experiment is followed up instead."""
    redundant = "review_homework" if "prediction_then" in briefing.facts else None
    return [move for move in moves if move != redundant]


def questioning(working: Working, briefing: Briefing) -> list[str]:
    return [*working.current.moves, *techniques_for(working, briefing)]


def restructuring(working: Working, briefing: Briefing) -> list[str]:
    """The moves of restructuring: one technique, then the balanced thought.

    A second technique comes only if that was not enough.
    """
    used = [move for move in working.made if move in _BY_TECHNIQUE.values()]
    waiting = [move for move in techniques_for(working, briefing) if move not in used]
    first = [] if used else waiting[:1]
    return [*first, *working.current.moves, *waiting[len(first) :]]


def therapy(working: Working, briefing: Briefing) -> list[str]:
    return list(working.current.schools[working.school]) if working.school else []


def techniques_for(working: Working, briefing: Briefing) -> list[str]:
    """The moves that use a technique on the thought in hand, best first.

    What has helped this client leads, then what suits the pattern; what has not helped comes last.
    """
    kind = working.distortion or briefing.target
    suited = DISTORTIONS[kind].techniques if kind else []
    ordered = dict.fromkeys([*briefing.helped, *suited, *_SUITS_ANY_THOUGHT])
    ranked = sorted(
        ordered,
        key=lambda t: (t in briefing.not_helped, not (t in briefing.helped and t in suited)),
    )
    return [_BY_TECHNIQUE[technique] for technique in ranked if technique in _BY_TECHNIQUE]


def in_order(working: Working, briefing: Briefing) -> list[str]:
    return list(working.current.moves)


AGENTS: dict[str, Agent] = {
    "navigator": navigator,
    "exploration": navigator,
    "questioning": questioning,
    "restructuring": restructuring,
    "experiment": in_order,
    "monitoring": in_order,
    "therapy": therapy,
    "consolidation": in_order,
}
# A session that a person leads is past its opening once these have had their turns.
OPENERS = ("navigator", "exploration")
