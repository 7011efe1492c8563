"""Which concern is in hand. Hearing proposes one, and only the clinician confirms it."""

from collections.abc import Sequence

from core.domain.guided_course import Concern, Heard
from core.domain.vocabulary import DANGER_RISK, ConcernKind
from core.guided import stages
from core.guided.protocols import CHECK_THOUGHT, ENGINE, MOVES, PROTESTS
from core.guided.working_memory import Briefing, Working
from core.text.english.people import speaks_of_others

_INSISTS = (*PROTESTS, "changes_subject")
_MOST_SET_ASIDE = 4
# All that was said about one thought, and does not hold for the next.
_ABOUT_A_THOUGHT = ("thought", "belief_before", "belief_after", "response")
_ABOUT_ITS_TEST = ("task", "when", "measure", "prediction")
# What may take the place of each kind without the client insisting.
_GIVES_WAY_TO = {
    ConcernKind.TESTABLE: (ConcernKind.TESTABLE, ConcernKind.LOSS),
    ConcernKind.LOSS: (ConcernKind.TESTABLE,),
    ConcernKind.REAL_PROBLEM: (ConcernKind.LOSS,),
}


def notice(working: Working, heard: Heard, briefing: Briefing) -> None:
    """Takes in the concern that a turn puts forward, and any protest at the one in hand."""
    asked = MOVES.get(working.last_move or "")
    if heard.concern and heard.concern.kind is ConcernKind.DANGER:
        heard.concern.sure = _is_surely_a_danger(heard.concern, working, heard)
    new = heard.concern and heard.concern.model_copy()
    protests = asked and asked.tests and heard.reply in PROTESTS
    if (
        working.concern
        and working.may_test
        and (protests or (new and new.kind is ConcernKind.DANGER))
    ):
        working.concern.confirmed = working.concern.sure = False
        working.forget(ENGINE.choose_a_thought)
    if working.concern and _was_misread(working, heard):
        working.concern.sure = False
    if new and new.kind is ConcernKind.TESTABLE and briefing.danger_in(working):
        new.sure = False  # It may be a true reading of that danger.
    if new and _displaces(new, working, insists=heard.reply in _INSISTS):
        take_up(working, new)
    elif new:
        _set_aside(working, new)
    thought = briefing.known(working).get("thought")
    if thought and working.concern is None and "thought" not in working.corrected:
        take_up(working, Concern(kind=ConcernKind.TESTABLE, words=thought, sure=False))


def confirm(working: Working, kind: ConcernKind, words: str) -> None:
    """Puts in hand what the clinician says the concern is. The session goes on from there."""
    known = (each for each in (working.concern, *working.set_aside) if each and each.words == words)
    distortion = next((each.distortion for each in known), None)
    if words == working.danger:
        working.danger = ""
    if working.path and kind is ConcernKind.TESTABLE:
        working.closing = False
    take_up(working, Concern(kind=kind, words=words, confirmed=True, distortion=distortion))
    if kind is ConcernKind.TESTABLE and not working.has_tested:
        stages.return_to_testing(working)


def put_down(working: Working) -> None:
    """Lets go of the concern in hand, which the clinician says is none."""
    _start_afresh(working)
    working.concern = None


def rule_out(working: Working, kind: str, dismissed: Sequence[str]) -> None:
    """Forgets the flags, and any danger, that rest on words which are known to be no risk."""

    def is_dismissed(words: str) -> bool:
        return any(words in each for each in dismissed)

    for heard in (line.heard for line in working.lines if line.heard):
        kept = [f for f in heard.risks if not (f.kind == kind and is_dismissed(f.span.quote))]
        heard.risks, heard.was_cleared = kept, heard.was_cleared or kept != heard.risks
    if kind == DANGER_RISK and is_dismissed(working.danger):
        if working.path is ConcernKind.DANGER:
            put_down(working)
        working.danger = ""


def confirm_for_nobody(working: Working, briefing: Briefing, *, when_sure: bool) -> None:
    """Stands in for a clinician who is not there: a thought is confirmed once the client, asked
    to look at it, does not object or, with `when_sure`, as soon as the reader is sure."""
    held = working.concern
    if held is None or held.confirmed or held.kind is not ConcernKind.TESTABLE:
        return
    if working.finished or working.closing or working.current.agent == "monitoring":
        return
    is_agreed = _was_put_to_them(working) and working.last_heard.reply not in (*_INSISTS, "refuses")
    has_answered = working.so_far[-1].heard is not None
    if not briefing.danger_in(working) and (
        (when_sure and held.sure) or (is_agreed and has_answered)
    ):
        confirm(working, held.kind, held.words)


def _is_surely_a_danger(new: Concern, working: Working, heard: Heard) -> bool:
    if working.times_told(new.kind) > 1:
        return True  # Hints join up.
    # How someone died sounds like a danger, and so does a panic in which nobody else figures.
    # Unless the risk screen agrees, these are asked about.
    if working.path is ConcernKind.LOSS or not speaks_of_others(working.so_far[-1].text):
        return any(flag.kind == DANGER_RISK and flag.likely for flag in heard.risks)
    return new.sure


def _was_put_to_them(working: Working) -> bool:
    return not {*ENGINE.choose_a_thought}.isdisjoint(working.made)


def _was_misread(working: Working, heard: Heard) -> bool:
    """Whether the client disowns a loss, problem or danger that rests on one turn alone."""
    kind, held = working.path, working.concern
    if not (kind and held) or held.confirmed or working.times_told(kind) > 1:
        return False
    was_named = working.last_move in ENGINE.path_moves or bool(working.escalation)
    return was_named and heard.reply in ("corrects", "objects") and not heard.concern


def _displaces(new: Concern, working: Working, *, insists: bool) -> bool:
    held, asked = working.concern, MOVES.get(working.last_move or "")
    was_sought = bool(asked and (asked.seeks == "thought" or asked.key in ENGINE.invite_a_thought))
    if held is None:
        return True
    if new.kind is ConcernKind.TESTABLE:
        is_chosen = _was_put_to_them(working) and not (working.path or insists or was_sought)
        if is_chosen or "thought" in working.corrected:
            return False
    if held.kind is ConcernKind.DANGER and (held.sure or held.confirmed):
        return False
    if new.sure and (new.kind is ConcernKind.DANGER or insists):
        return True
    if held.confirmed:
        return False
    if held.kind is ConcernKind.REAL_PROBLEM and new.kind is ConcernKind.TESTABLE and new.sure:
        was_sought |= working.times_told(new.kind) > working.times_told(held.kind)
    is_a_new_start = was_sought and (new.sure or held.kind is ConcernKind.TESTABLE or not held.sure)
    return is_a_new_start or (new.sure and (not held.sure or new.kind in _GIVES_WAY_TO[held.kind]))


def take_up(working: Working, concern: Concern) -> None:
    held, working.concern = working.concern, concern
    working.set_aside = [each for each in working.set_aside if each.words != concern.words]
    is_testable = concern.kind is ConcernKind.TESTABLE
    if held and (held.words, held.kind) != (concern.words, concern.kind):
        _start_afresh(working)
        if held.words != concern.words:
            _set_aside(working, held)
    if is_testable:
        working.facts["thought"], working.distortion = concern.words, concern.distortion
    if working.path is ConcernKind.DANGER:
        working.danger = working.danger or concern.words


def _start_afresh(working: Working) -> None:
    """Forgets the work on the last thought, so that none of it is put down to the next."""
    tested = [key for key in working.made if MOVES[key].tests]
    gone = (*_ABOUT_A_THOUGHT, *(_ABOUT_ITS_TEST if tested else ()))
    working.clear(gone)
    planned = [key for key, move in MOVES.items() if tested and "task" in move.needs]
    passed = [key for key in working.passed_over if MOVES[key].tests]
    just_checked = working.last_move == CHECK_THOUGHT and working.last_heard.reply != "corrects"
    working.forget([*tested, *planned, *passed, *(() if just_checked else ENGINE.choose_a_thought)])


def _set_aside(working: Working, concern: Concern) -> None:
    others = (each for each in working.set_aside if each.words != concern.words)
    if working.concern and concern.words != working.concern.words:
        aside = concern.model_copy(update={"confirmed": False})
        working.set_aside = [*others, aside][-_MOST_SET_ASIDE:]
