"""The built-in planner: it ranks the allowed moves by the rules in assets/protocols/rules.toml."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from core.guided.agents import techniques_for
from core.guided.authored import is_still_to_put
from core.guided.planning import allowed
from core.guided.planning.situation import situation
from core.guided.protocols import ASK_SUICIDE, ENGINE, MOVES, RULES, Move, Rule
from core.guided.working_memory import Briefing, Working

_TURNS_BETWEEN_REPEATS = 3
_WAITING = " The stage is waiting for you to say what kind of thing is in hand."
# These name a move that has been made, so that it can be put in other words.
_ONCE_MORE = ("@last", "@again")


@dataclass(frozen=True)
class Choice:
    """A move that may be made now. One that `moves_on` belongs to the next stage."""

    move: Move
    why: str
    rule: Rule
    moves_on: bool


def choices(working: Working, briefing: Briefing, intention: str) -> list[Choice]:
    """The moves that fit now, best first."""
    holds, found = situation(working, briefing), dict[str, Choice]()
    later = {*allowed.next_stages_moves(working, briefing)} - {*allowed.agenda(working, briefing)}
    for rule in RULES:
        if all(holds & {*each.split("|")} for each in rule.when) and holds.isdisjoint(rule.unless):
            for key in _offered(rule, working, briefing, intention):
                why = _why(MOVES[key], briefing) + _WAITING * ("awaits_confirming" in holds)
                found.setdefault(
                    key, Choice(MOVES[key], why, rule, key in later and not rule.binding)
                )
    needed = allowed.required(working)
    # What has not helped this client comes last, unless the stage cannot do without it.
    best, *rest = sorted(
        found.values(),
        key=lambda each: each.move.technique in briefing.not_helped and each.move.key not in needed,
    )
    return [best, *sorted(rest, key=lambda each: not each.rule.second)]


def _offered(rule: Rule, working: Working, briefing: Briefing, intention: str) -> Iterator[str]:
    for source in rule.offer:
        if source in _BY_INTENTION:
            yield from _BY_INTENTION[source](intention, working, briefing)
            continue
        for key in _LISTS[source](working, briefing) if source in _LISTS else [source]:
            is_open = source in _ONCE_MORE or allowed.is_open(key, working, briefing)
            if rule.anew:
                is_open = allowed.has_what_it_needs(key, working, briefing) and _is_rested(
                    key, working
                )
            fits = _is_invited(key, working, is_open) if rule.invited else is_open
            if fits and allowed.is_safe(key, working, briefing):
                yield key


def _is_invited(key: str, working: Working, is_open: bool) -> bool:
    # A new situation has a new thought and feeling, so only what this turn gave is answered.
    is_fresh = is_open if working.is_led else MOVES[key].seeks not in working.told
    follows = not working.told.keys().isdisjoint(MOVES[key].follows)
    return is_fresh and follows and _is_rested(key, working)


def _is_rested(key: str, working: Working) -> bool:
    return all(line.move != key for line in working.spoken[-_TURNS_BETWEEN_REPEATS:])


def _detours(intention: str, working: Working, briefing: Briefing) -> list[str]:
    return [
        key
        for key in ENGINE.intentions[intention].detours
        if allowed.may_make(key, working, briefing)
        and (not MOVES[key].follows or _is_invited(key, working, is_open=True))
    ]


def _fallbacks(intention: str, working: Working, briefing: Briefing) -> list[str]:
    """The stage's last question, if the intention can put it afresh, and then its own move."""
    aim = ENGINE.intentions[intention]
    asked = allowed.required(working)[-1:] if working.is_led and not working.finished else ()
    again = [
        key
        for key in asked
        if (key in working.made and is_still_to_put(MOVES[key], working, intention))
        or (aim.asks_again and working.made.count(key) == 1 and not MOVES[key].verbatim)
    ]
    own = [aim.move] if MOVES[aim.move].seeks not in briefing.known(working) else []
    return [
        key
        for key in (*again, *own)
        if allowed.has_what_it_needs(key, working, briefing)
        and allowed.is_safe(key, working, briefing)
        and (key in again or key != working.last_move)
    ]


def _reply(working: Working, _: Briefing) -> list[str]:
    reply = working.to_answer
    is_about_a_task = any(
        MOVES[key].seeks == "task" or "task" in MOVES[key].needs for key in working.made
    )
    if reply == "doubts_task" and working.is_led and not is_about_a_task:
        reply = "doubts_therapy"
    return [ENGINE.replies[reply]] if reply in ENGINE.replies else []


def _opening(working: Working, briefing: Briefing) -> list[str]:
    checks = ("confidentiality", *ENGINE.opening)
    return [key for key in allowed.agenda(working, briefing) if key in checks]


def _work(working: Working, briefing: Briefing) -> list[str]:
    """What is next in the protocol, without the checks that open a session."""
    ahead = [*allowed.agenda(working, briefing), *allowed.next_stages_moves(working, briefing)]
    return [key for key in ahead if key not in _opening(working, briefing)]


def _screening(working: Working, briefing: Briefing) -> Sequence[str]:
    is_begun = ASK_SUICIDE in working.made or "suicide" in allowed.covered(working, briefing)
    return ENGINE.screening if is_begun and "first_session" in briefing.known(working) else ()


def _last(working: Working, briefing: Briefing) -> list[str]:
    *_, before, last = [None, None, *(line.move for line in working.spoken)]
    return [last] if last and last != before else []


def _again(working: Working, briefing: Briefing) -> list[str]:
    """The stage's questions that were asked once, and are still unanswered."""
    asked = () if working.finished or working.closing else allowed.required(working)
    known = {None, *briefing.known(working)}
    return [
        key
        for key in asked
        if working.made.count(key) == 1
        and MOVES[key].seeks not in known
        and allowed.has_what_it_needs(key, working, briefing)
    ]


_BY_INTENTION = {"@detour": _detours, "@intention": _fallbacks}
_LISTS: dict[str, Callable[[Working, Briefing], Sequence[str]]] = {
    "@urgent": allowed.urgent,
    "@reply": _reply,
    "@path": allowed.path_ahead,
    "@stage": allowed.agenda,
    "@next_stage": allowed.next_stages_moves,
    "@opening": _opening,
    "@screening": _screening,
    "@work": _work,
    "@techniques": techniques_for,
    "@last": _last,
    "@again": _again,
}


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
