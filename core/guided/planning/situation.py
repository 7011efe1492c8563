"""What holds at this moment of a session, in the terms that assets/protocols/rules.toml uses."""

import re

from core.domain.vocabulary import ConcernKind
from core.guided import shifts
from core.guided.planning.allowed import agenda, next_stages_moves, owed
from core.guided.protocols import ENGINE, LONG_TURN_WORDS, MOVES
from core.guided.working_memory import Briefing, Working
from core.text.english.numbers import numbers_in
from core.text.english.risk_words import danger_signs, names_suicide, tells_of_heavy_drinking
from core.text.english.words import keywords

_FEWEST_KEYWORDS, _TURNS_OF_GREETING = 4, 2
# A painful subject has this many turns before a routine question may break in.
_TURNS_UNINTERRUPTED = 3
_CONFIDENT_OUT_OF_TEN = 7
_FOLLOWS_THE_CLIENT_EVERY, _LINES_OF_LATELY = 2, 7
# A shorter question is mostly a doubtful answer: "Tired, I suppose?"
_ASKED_LAST = re.compile(r"(?:[^\s.?!]+ ){5}[^\s.?!]+\?$")


def situation(working: Working, briefing: Briefing) -> set[str]:
    heard, held, last = working.last_heard, working.concern, MOVES.get(working.last_move or "")
    said = working.so_far[-1].text if working.so_far else ""
    earlier = " ".join(line.text for line in working.so_far if line.heard)
    voiced = heard.concern
    # The turn before counts too, since something else may have had to come first.
    checks = [f for n in working.so_far[-3:] if n.heard for f in n.heard.risks if not f.likely]
    voiced_lately = (n.heard.concern for n in working.so_far[-_LINES_OF_LATELY:] if n.heard)
    on_path = [key for key in working.made if key in ENGINE.path_moves]
    ahead = [*agenda(working, briefing), *next_stages_moves(working, briefing)]
    lately = (MOVES[n.move] for n in working.spoken[-_FOLLOWS_THE_CLIENT_EVERY:] if n.move)
    is_confirmed = working.path is ConcernKind.DANGER and held and held.confirmed
    # One turn may have been misread, and is no ground for contradicting the client.
    is_told_twice = working.danger and working.times_told(ConcernKind.DANGER) > 1
    is_borne_out = briefing.dangers or is_confirmed or is_told_twice
    holds = {
        # The client's last turn
        f"reply:{working.to_answer}": True,
        f"heard:{voiced and voiced.kind}": voiced and voiced.sure,
        f"perhaps:{voiced and voiced.kind}": voiced and not voiced.sure,
        **{f"check:{flag.kind}": True for flag in checks},
        "check": checks and working.last_move != "follow_up_hint",
        "check_now": heard.risks,
        "unread": not heard.screened,
        "question": "?" in said,
        "ends_asking": _ASKED_LAST.search(said),
        "asks_again": working.to_answer.startswith("asks")
        and ENGINE.replies.get(working.to_answer) == working.last_move,
        "pained": heard.tone in ENGINE.painful_tones,
        **{f"sign:{sign}": True for sign in danger_signs(said)},
        "long": len(said.split()) >= LONG_TURN_WORDS,
        "short": len(keywords(said)) < _FEWEST_KEYWORDS,
        "heavy_use": tells_of_heavy_drinking(said, earlier),
        "number": numbers_in(said),
        "raw": working.path and len(on_path) < _TURNS_UNINTERRUPTED,
        "task_named": heard.facts.keys() & {"task", "homework"} or heard.after == "homework",
        "low_confidence": working.last_move == "experiment_confidence" and _is_low(said),
        # The therapist's last turn
        f"last:{working.last_move}": True,
        f"after:{heard.after}": True,
        f"asked:{heard.asked}": True,
        f"manner:{heard.manner}": True,
        "after:safety_question": last and last.covers and last.key not in ENGINE.path_moves,
        "after:suicide_question": working.spoken and names_suicide(working.spoken[-1].text),
        "after:guidance": working.spoken and working.is_led and not last,
        "after:testing": last and last.tests,
        "after:answer": working.last_move in ENGINE.replies.values(),
        "after:repair": working.last_move in ENGINE.repairs,
        "after:path": working.last_move in ENGINE.path_moves,
        "led" if working.is_led else "unled": True,
        "rested": not any(move.repeats for move in lately),
        # The session
        f"concern:{working.path}": True,
        "concern_lately": any(each and each.kind is working.path for each in voiced_lately),
        "unconfirmed": held and held.kind is ConcernKind.TESTABLE and not held.confirmed,
        "limits_come_first": not working.so_far and "confidentiality" in ahead,
        "greeting": len(working.spoken) <= _TURNS_OF_GREETING,
        "turn_to_spare": working.current.cap - working.turns_in_stage
        > len(owed(working, briefing)),
        "thought_in_hand": "thought" in working.facts,
        "thought_just_heard": voiced and voiced.words == working.facts.get("thought"),
        "shift_unchecked": shifts.is_unchecked(working),
        "confirmed": working.may_test,
        "awaits_confirming": ahead and MOVES[ahead[0]].tests and not working.may_test,
        "before_a_task": ahead and MOVES[ahead[0]].seeks == "task" and not working.path,
        "before_testing": ahead and MOVES[ahead[0]].tests and not working.has_tested,
        "danger_just_heard": working.path is ConcernKind.DANGER
        and not is_borne_out
        and voiced
        and voiced.kind is ConcernKind.DANGER,
        "danger_borne_out": is_borne_out,
        "danger_known": briefing.danger_in(working),
        "first_session": "first_session" in briefing.known(working),
        "closing": working.closing or working.finished,
        f"agent:{working.current.agent}": True,
    }
    return {name for name, does in holds.items() if does}


def _is_low(confidence: str) -> bool:
    given = [number.value for number in numbers_in(confidence)][:1]
    return any((n / 10 if n > 10 else n) < _CONFIDENT_OUT_OF_TEN for n in given)
