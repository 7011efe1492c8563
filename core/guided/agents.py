"""The parts that run the stages. Each says which moves its stage has to make, in order."""

from collections.abc import Callable, Sequence

from core.domain.vocabulary import DISTORTIONS, SUIT_ANY_THOUGHT
from core.guided import shifts
from core.guided.protocols import MOVES
from core.guided.working_memory import Briefing, Working

Agent = Callable[[Working, Briefing], list[str]]
_BY_TECHNIQUE = {move.technique: key for key, move in MOVES.items() if move.loosens}
_USUAL_FIRST = "evidence_review"
_TECHNIQUES_A_SESSION = 2


def navigator(working: Working, briefing: Briefing) -> list[str]:
    return with_one_review(working.current.moves, briefing)


def with_one_review(moves: Sequence[str], briefing: Briefing) -> list[str]:
    """The moves, without the plain homework review if an experiment is followed up instead."""
    redundant = "review_homework" if "prediction_then" in briefing.facts else None
    return [move for move in moves if move != redundant]


def questioning(working: Working, briefing: Briefing) -> list[str]:
    """The stage's moves. Its technique gives way if others have a better record with the client."""
    ranked = techniques_for(working, briefing)
    best = ranked[:_TECHNIQUES_A_SESSION]
    outranked = {move for move in working.current.moves if MOVES[move].loosens} - {*best}
    own = (best[0] if best and move in outranked else move for move in working.current.moves)
    return [*own, *(move for move in ranked if move not in outranked)]


def restructuring(working: Working, briefing: Briefing) -> list[str]:
    """The moves of restructuring: the session's second technique, then the balanced thought.

    A third comes first if neither has moved the belief. One is enough for a belief that has faded.
    """
    used = {move for move in working.made if MOVES[move].loosens}
    wanted = 1 if shifts.has_faded(working) else _TECHNIQUES_A_SESSION + shifts.is_stuck(working)
    waiting = [move for move in techniques_for(working, briefing) if move not in used]
    first = waiting[:1] if len(used) < wanted else []
    return [*first, *working.current.moves, *waiting[len(first) :]]


def therapy(working: Working, briefing: Briefing) -> list[str]:
    return list(working.current.schools[working.school]) if working.school else []


def techniques_for(working: Working, briefing: Briefing) -> list[str]:
    """The moves that use a technique on the thought in hand, best first.

    What has helped this client leads. Then comes what is untried, first if it suits their patterns,
    and last what has not helped. Of those that only ever help a little, just one keeps its place.
    One that they have objected to is left for another day.
    """
    kinds = (kind for kind in (working.distortion, *briefing.targets) if kind)
    suited = (technique for kind in kinds for technique in DISTORTIONS[kind].techniques)
    usual = (_USUAL_FIRST, *suited, *SUIT_ANY_THOUGHT)
    helped = [technique for technique in briefing.helped if technique in _BY_TECHNIQUE]
    kept = [*helped[:1], *(each for each in helped if each not in briefing.plateaued)]
    untried = [each for each in usual if each not in (*helped, *briefing.not_helped)]
    # Where others get a rating, one that never does is most likely one that the client turns down.
    is_rating = not _BY_TECHNIQUE.keys().isdisjoint([*helped, *briefing.not_helped])
    untried.sort(key=lambda each: is_rating and each in briefing.unrated)
    ranked = dict.fromkeys([*kept, *untried, *helped, *briefing.not_helped])
    usable = _BY_TECHNIQUE.keys() - shifts.protested_at(working)
    return [_BY_TECHNIQUE[technique] for technique in ranked if technique in usable]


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
