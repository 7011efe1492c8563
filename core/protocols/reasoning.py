"""Reason: the moves that fit now, best first."""

from dataclasses import dataclass

from core.protocols.agents import AGENTS, techniques_for
from core.protocols.catalog import ASK_SUICIDE, ENGINE, MOVES, Move
from core.protocols.working_memory import Briefing, Working

_TURNS_BETWEEN_REPEATS = 3
_MOST_IN_A_ROW = 6
_ON_A_THOUGHT = ("evidence_for", "evidence_against", "ask_meaning")
_ANY_TIME = ("ask_thought", "ask_feeling", "ask_situation")


@dataclass(frozen=True)
class Choice:
    move: Move
    why: str


def choices(working: Working, briefing: Briefing, intention: str) -> list[Choice]:
    heard, recent = working.last_heard, [line.move for line in working.spoken]
    agenda = open_moves(working, briefing)
    led = bool(recent) and working.spoken[-1].led
    reply = ENGINE.replies.get(heard.reply)
    answering = [reply] if reply and reply not in recent[-1:] else []
    invited = [key for key in agenda if heard.facts.keys() & {*MOVES[key].follows}]
    responsive = _responsive(working, briefing)
    fallback = [ENGINE.intentions[intention].move, "invite_more", "check_understanding"]
    fallback = [key for key in fallback if _can_ask(key, working, briefing, again=True)]
    fallback.sort(
        key=lambda key: key in recent[-1:] or recent[-_MOST_IN_A_ROW:] == [key] * _MOST_IN_A_ROW
    )
    if working.closing or working.finished or not recent:
        order = [*answering, *agenda, *fallback]
    elif led:
        # The checks that open a session go first; then every third turn may follow the client.
        checks = [key for key in agenda if key in ("confidentiality", *ENGINE.opening)]
        room = not {*recent[-2:]} & {*ENGINE.responsive} and working.current.agent in (
            "exploration",
            "therapy",
        )
        order = [
            *answering,
            *checks,
            *(responsive[:1] if room else ()),
            *agenda,
            *invited,
            *responsive,
            *fallback,
        ]
    else:
        # The clinician is finding their own way, so the client's last words count for most.
        pause = (
            not heard.facts
            and heard.reply == "answers"
            and len(working.so_far[-1].text.split()) < 12
        )
        waiting = [key for key in agenda if key == ASK_SUICIDE or len(working.so_far) <= 6 or pause]
        order = [*answering, *invited, *responsive, *waiting, *fallback, *agenda]
    # Those that have not helped this client are offered only when nothing else is left to try.
    ranked = sorted(
        dict.fromkeys(order),
        key=lambda key: (
            MOVES[key].technique in briefing.not_helped and key not in required(working)
        ),
    )
    return [Choice(MOVES[key], _why(MOVES[key], briefing)) for key in ranked]


def open_moves(working: Working, briefing: Briefing) -> list[str]:
    if working.closing or working.finished:
        keys = list(ENGINE.closing)
    else:
        keys = AGENTS[working.current.agent](working, briefing)
        if any(ASK_SUICIDE in stage.moves for stage in working.stages[: working.stage]):
            keys = [ASK_SUICIDE, *keys]
        if working.appointment > 1:
            opening = [
                k
                for k in ENGINE.opening
                if k != "review_homework" or "prediction_then" not in briefing.facts
            ]
            keys = [*opening, *keys]
    return [key for key in dict.fromkeys(keys) if _can_ask(key, working, briefing)]


def required(working: Working) -> tuple[str, ...]:
    stage = working.current
    return stage.schools.get(working.school or "", stage.required)


def _responsive(working: Working, briefing: Briefing) -> list[str]:
    told = working.last_heard.facts.keys()
    on_a_thought = [*_ON_A_THOUGHT, *techniques_for(working, briefing)] if "thought" in told else []
    cognitive = working.school in (None, "CBT") and not (working.spoken and working.spoken[-1].led)
    once = [key for key in _ANY_TIME if told & {*MOVES[key].follows}] + on_a_thought
    return [
        *(
            key
            for key in ENGINE.responsive[:2]
            if told & {*MOVES[key].follows} and _is_rested(key, working)
        ),
        *(key for key in once if cognitive and _can_ask(key, working, briefing)),
        *(
            key
            for key in ENGINE.responsive[2:]
            if told & {*MOVES[key].follows} and _is_rested(key, working)
        ),
    ]


def _is_rested(key: str, working: Working) -> bool:
    return key not in [line.move for line in working.spoken[-_TURNS_BETWEEN_REPEATS:]]


def _can_ask(key: str, working: Working, briefing: Briefing, *, again: bool = False) -> bool:
    """Not if it was asked, or its answer is known, or the clinician has passed over it."""
    move = MOVES[key]
    known = briefing.known(working).keys() | ({"memory"} if working.last_heard.memory else set())
    if move.seeks in known or not known >= {*move.needs} or (key == "greet" and working.spoken):
        return False
    if key == ASK_SUICIDE:
        offers = 3 if working.closing or working.finished else 2
        return not working.asked_about_suicide and working.passed_over.get(key, 0) < offers
    return again or (key not in working.made and key not in working.passed_over)


def _why(move: Move, briefing: Briefing) -> str:
    technique = move.technique or ""
    if technique in briefing.not_helped:
        return (
            f"{move.why} Note that it has not helped this client so far: "
            f"{briefing.not_helped[technique]}."
        )
    if technique in briefing.helped:
        return f"{move.why} With this client it {briefing.helped[technique]}."
    return move.why
