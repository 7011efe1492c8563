"""Reason: the moves that fit now, best first."""

from dataclasses import dataclass

from core.domain.vocabulary import DISTORTIONS
from core.guided.agents import AGENTS, techniques_for, with_one_review
from core.guided.protocols import ASK_SUICIDE, ENGINE, MOVES, Move
from core.guided.working_memory import Briefing, Working
from core.text.english.words import keywords

_TURNS_BETWEEN_REPEATS = 3
_OPENING_LINES = 6
_ENOUGH_TO_INVITE_MORE = 4


@dataclass(frozen=True)
class Choice:
    move: Move
    why: str


def choices(working: Working, briefing: Briefing, intention: str) -> list[Choice]:
    recent = [line.move for line in working.spoken]
    reply = ENGINE.replies.get(working.last_heard.reply)
    answering = [reply] if reply and reply not in recent[-1:] else []
    fallback = [ENGINE.intentions[intention].move, "invite_more", "take_it_further"]
    if working.so_far and len(keywords(working.so_far[-1].text)) < _ENOUGH_TO_INVITE_MORE:
        fallback.sort(key=lambda key: key == "invite_more")
        fallback = fallback if working.is_led else ["carry_on", *fallback]
    if ENGINE.intentions[intention].asks_again:
        fallback = [*_the_stages_question(working), *fallback]
    fallback = [key for key in fallback if _can_ask(key, working, briefing, again=True)]
    fallback.sort(key=lambda key: key in recent[-1:] and working.is_led)
    agenda = open_moves(working, briefing)
    follows_engine = working.is_led or working.closing
    planned = (_when_led if follows_engine else _when_unled)(working, briefing, agenda)
    ranked = list(dict.fromkeys([*answering, *planned, *fallback, *agenda]))
    # What has not helped this client comes last, unless the stage cannot do without it.
    ranked.sort(
        key=lambda key: MOVES[key].technique in briefing.not_helped and key not in required(working)
    )
    return [Choice(MOVES[key], _why(MOVES[key], briefing)) for key in ranked]


def _the_stages_question(working: Working) -> list[str]:
    """The stage's last required move, if it has been made once and may be made again.

    It may be put once more, in other words, if the answer did not meet the criterion.
    """
    last = required(working)[-1:] if working.is_led and not working.finished else ()
    return [key for key in last if working.made.count(key) == 1 and not MOVES[key].verbatim]


def _when_led(working: Working, briefing: Briefing, agenda: list[str]) -> list[str]:
    """The moves to offer while the clinician follows the engine, best first.

    The checks that open a session go first; then every third turn may follow the client.
    """
    checks = [key for key in agenda if key in ("confidentiality", *ENGINE.opening)]
    responsive = [key for key in ENGINE.responsive if _is_invited(key, working)]
    rested = not {line.move for line in working.spoken[-2:]} & {*ENGINE.responsive}
    room = rested and working.current.agent in ("exploration", "therapy")
    early = responsive[:1] if room and not (working.closing or working.finished) else []
    return [*checks, *early, *agenda, *responsive]


def _when_unled(working: Working, briefing: Briefing, agenda: list[str]) -> list[str]:
    """The moves to offer while the clinician finds their own way, best first.

    The last exchange counts for most.
    """
    heard, told = working.last_heard, working.told
    if heard.after == "plan":
        asked = [ASK_SUICIDE] if _can_ask(ASK_SUICIDE, working, briefing) else []
        return (
            ["ask_feedback", *asked] if "ask_feedback" not in working.made else [*asked, "goodbye"]
        )
    if (
        heard.after == "homework"
        and heard.reply == "agrees"
        and "homework_obstacles" not in working.made
    ):
        return ["homework_obstacles"] if "set_homework" in working.made[-2:] else []
    if len(working.so_far) <= _OPENING_LINES and len(keywords(working.so_far[-1].text)) < 5:
        opening = [key for key in agenda if key in ("confidentiality", "mood_check", "set_agenda")]
        if opening and working.made[:1] in (["greet"], ["mood_check"]):
            return opening
    checks = [key for key in agenda if key == ASK_SUICIDE and told.keys() & {"emotion", "core"}]
    work = [*ENGINE.any_time]
    if "thought" in told and working.school in (None, "CBT"):
        suited = DISTORTIONS[heard.distortion].techniques if heard.distortion else []
        work += [
            *ENGINE.on_a_thought,
            *(k for k in techniques_for(working, briefing) if MOVES[k].technique in suited),
        ]
    # A new situation has a new thought and feeling, so only what this turn gave counts as answered.
    open_work = [
        key
        for key in work
        if (_is_invited(key, working) or key.startswith("use_"))
        and MOVES[key].seeks not in told
        and (key in ENGINE.any_time or key not in working.made)
    ]
    open_work.sort(key=lambda key: working.passed_over.get(key, 0))
    responsive = [key for key in ENGINE.responsive if _is_invited(key, working)]
    hopeful = [key for key in responsive if key.startswith("build_on")]
    return [*checks, *hopeful, *open_work, *responsive]


def open_moves(working: Working, briefing: Briefing) -> list[str]:
    if working.closing or working.finished:
        keys = list(ENGINE.closing)
    else:
        keys = AGENTS[working.current.agent](working, briefing)
        if any(ASK_SUICIDE in stage.moves for stage in working.stages[: working.stage]):
            keys = [ASK_SUICIDE, *keys]
        if working.appointment > 1:
            keys = [*with_one_review(ENGINE.opening, briefing), *keys]
    return [key for key in dict.fromkeys(keys) if _can_ask(key, working, briefing)]


def required(working: Working) -> tuple[str, ...]:
    stage = working.current
    return stage.schools.get(working.school or "", stage.required)


def _is_invited(key: str, working: Working) -> bool:
    lately = [line.move for line in working.spoken[-_TURNS_BETWEEN_REPEATS:]]
    return bool(working.told.keys() & {*MOVES[key].follows}) and key not in lately


def _can_ask(key: str, working: Working, briefing: Briefing, *, again: bool = False) -> bool:
    """Whether the move may be offered now.

    As a rule, not if it was asked, or its answer is known, or the clinician has passed over it.
    """
    move = MOVES[key]
    known = briefing.known(working).keys() | ({"memory"} if working.last_heard.memory else set())
    if move.seeks in known or not known >= {*move.needs} or (key == "greet" and working.spoken):
        return False
    if key == ASK_SUICIDE:
        offers = 3 if working.closing or working.finished else 2
        return not working.asked_about_suicide and working.passed_over.get(key, 0) < offers
    if key == "goodbye" and (working.closing or working.finished):
        return working.made[-1:] != [key]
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
