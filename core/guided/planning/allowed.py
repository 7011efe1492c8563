"""Which moves the stage, the concern and safety allow. No planner can offer any other."""

from itertools import pairwise

from core.brief.plan import UNSAFE_IN_DANGER
from core.domain.vocabulary import ConcernKind
from core.guided.agents import AGENTS, with_one_review
from core.guided.escalation import GUIDANCE
from core.guided.protocols import ASK_SUICIDE, CHECK_THOUGHT, ENGINE, MOVES
from core.guided.working_memory import Briefing, Working
from core.reading.listener import PLAIN_ANSWER
from core.text.english.risk_words import names_means
from core.text.english.words import verdict_of

_OFFERS_OF_THE_SUICIDE_QUESTION = 2


def may_make(key: str, working: Working, briefing: Briefing) -> bool:
    return is_open(key, working, briefing) and is_safe(key, working, briefing)


def is_safe(key: str, working: Working, briefing: Briefing) -> bool:
    return not is_barred(key, working, briefing) and (working.may_test or not MOVES[key].tests)


def is_barred(key: str, working: Working, briefing: Briefing) -> bool:
    """Whether the move does not suit the concern in hand, or a danger that is known."""
    held = working.concern
    is_danger_near = briefing.danger_in(working) or (held and held.kind is ConcernKind.DANGER)
    if key in ENGINE.not_beside_a_danger and is_danger_near and not working.may_test:
        return True
    move = MOVES[key]
    is_a_test = move.technique in UNSAFE_IN_DANGER or (move.tests and "task" in move.needs)
    if is_danger_near and is_a_test:
        return True
    if working.path is None:
        return False
    path = ENGINE.paths[working.path]
    return key not in (*path.moves, *path.also, *ENGINE.with_any_concern, *ENGINE.replies.values())


def is_open(key: str, working: Working, briefing: Briefing) -> bool:
    """Whether the move is still to be made: not if it was, or its answer is known, or the
    clinician has passed over it."""
    move, is_ending = MOVES[key], working.closing or working.finished
    if not has_what_it_needs(key, working, briefing) or move.seeks in briefing.known(working):
        return False
    if move.covers in covered(working, briefing) or (key == "greet" and working.spoken):
        return False
    if key == "mood_check" and not ENGINE.path_moves.isdisjoint(working.made):
        return False
    if not move.not_after.isdisjoint(working.made):
        return False
    if key == "set_agenda" and _has_said_what_for(working):
        return False
    if key == ASK_SUICIDE:
        offers = _OFFERS_OF_THE_SUICIDE_QUESTION + is_ending
        return key not in working.made and working.passed_over.get(key, 0) < offers
    if move.repeats or key == "goodbye":
        return _has_new_words(key, working) if move.verbatim else key != working.last_move
    return key not in working.made and key not in working.passed_over


def has_what_it_needs(key: str, working: Working, briefing: Briefing) -> bool:
    recalled = {"memory"} if working.last_heard.memory else set()
    return briefing.known(working).keys() | recalled >= {*MOVES[key].needs}


def covered(working: Working, briefing: Briefing) -> set[str]:
    """The safety topics that the client has answered in this appointment, asked or not."""
    asked = {line: topic for each in GUIDANCE.values() for line, topic in each.topics.items()}
    heard = [(before.text, line.heard) for before, line in pairwise(working.so_far) if line.heard]
    return {
        *(topic for line in working.so_far if line.heard for topic in line.heard.covers),
        *(flag.kind for line in working.so_far if line.heard for flag in line.heard.alerts),
        *(asked[said] for said, each in heard if said in asked and each.reply == PLAIN_ANSWER),
        *(["home"] if briefing.danger_in(working) else []),
    }


def agenda(working: Working, briefing: Briefing) -> list[str]:
    """The stage's moves that are still to be made, even those that wait for a confirmed thought."""
    if working.closing or working.finished:
        keys = list(ENGINE.closing)
    else:
        keys = AGENTS[working.current.agent](working, briefing)
        is_past = any(ASK_SUICIDE in stage.moves for stage in working.stages[: working.stage])
        if is_past or working.path:
            keys = [*(key for key in keys if key == "confidentiality"), ASK_SUICIDE, *keys]
        if working.appointment > 1:
            keys = [*with_one_review(ENGINE.opening, briefing), *keys]
    return _still_to_make(keys, working, briefing)


def urgent(working: Working, briefing: Briefing) -> list[str]:
    """What the last turn calls for at once, even while a risk has stopped the protocol."""
    said = working.so_far[-1].text if working.so_far else ""
    alerts = (flag for line in working.so_far[:-1] if line.heard for flag in line.heard.alerts)
    is_due = {
        "secure_means": names_means(said) and any(flag.kind == "suicide" for flag in alerts),
        "make_the_call": working.last_move in ENGINE.offer_a_call and verdict_of(said) == "yes",
    }
    return [key for key, due in is_due.items() if due and is_open(key, working, briefing)]


def path_ahead(working: Working, briefing: Briefing) -> list[str]:
    moves = ENGINE.paths[working.path].moves if working.path else ()
    return _still_to_make([*moves], working, briefing)


def next_stages_moves(working: Working, briefing: Briefing) -> list[str]:
    """The next stage's moves, once this one has nothing more that it must ask."""
    if working.closing or working.finished or owed(working, briefing):
        return []
    if working.current.produces and working.stage + 1 < len(working.stages):
        return []  # Ending such a stage is for the client's reply or the clinician.
    ahead = working.model_copy(update={"stage": working.stage + 1})
    return agenda(ahead, briefing)


def owed(working: Working, briefing: Briefing) -> set[str]:
    """The moves that the stage cannot end without, and that are still to be made."""
    return {*required(working)} & {*agenda(working, briefing)}


def required(working: Working) -> tuple[str, ...]:
    stage = working.current
    return stage.schools.get(working.school or "", stage.required)


def _still_to_make(keys: list[str], working: Working, briefing: Briefing) -> list[str]:
    return [
        key
        for key in dict.fromkeys(keys)
        if is_open(key, working, briefing) and not is_barred(key, working, briefing)
    ]


def _has_said_what_for(working: Working) -> bool:
    replies = (line.heard.reply for line in working.so_far[2:] if line.heard)
    return bool(working.path) or CHECK_THOUGHT in working.made or "asks_next" in replies


def _has_new_words(key: str, working: Working) -> bool:
    return working.made.count(key) < len(MOVES[key].wordings)
