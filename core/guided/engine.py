"""The loop that drives every protocol: Reason, Intervene, Reflect."""

from collections.abc import Sequence
from dataclasses import replace

from core.domain.guided_course import Ending, Escalation, Heard, Line
from core.domain.vocabulary import DANGER_RISK, ConcernKind, Role
from core.guided import authored, concerns, note_taking, stages
from core.guided.escalation import GUIDANCE, WHEN_ALL_IS_SAID, Guidance, interrupting
from core.guided.intentions import Policy
from core.guided.planning.allowed import covered, urgent
from core.guided.planning.by_rules import Choice, choices
from core.guided.policies import USUAL_POLICY, policy_named
from core.guided.protocols import BOUNDARIES, CHECK_SHIFT, ENGINE, MOVES
from core.guided.suggestion import Suggestion
from core.guided.working_memory import Briefing, Working
from core.text.english.risk_words import danger_signs, names_risk, names_suicide

MOST_OFFERED = 3
# Beside a danger these are answered, whichever risk has stopped the protocol.
_UNSAFE_TO_PASS_OVER = ("minimises", "risky_task")
_OUTSIDE_THE_STAGES = (*ENGINE.path_moves, *ENGINE.screening, CHECK_SHIFT)
usual_policy = policy_named(USUAL_POLICY)


def suggest(
    working: Working, briefing: Briefing, policy: Policy = usual_policy
) -> list[Suggestion]:
    """The built-in planner's suggestions for the therapist's next turn, best first."""
    return all_that_fit(working, briefing, policy)[:MOST_OFFERED]


def all_that_fit(working: Working, briefing: Briefing, policy: Policy) -> list[Suggestion]:
    """Every move that fits now. Safety is settled before the policy or the stage has a say."""
    if working.escalation:
        return _in_a_crisis(working, working.escalation, briefing)
    if guidance := GUIDANCE.get(working.last_heard.reply):
        why = guidance.steps[0]
        return [Suggestion("boundary", guidance.title, why, guidance.say, guidance=guidance)]
    intention = policy(working)
    return [
        _worded(choice, working, briefing, intention)
        for choice in choices(working, briefing, intention)
    ]


def questions_left(working: Working, escalation: Escalation, briefing: Briefing) -> list[str]:
    """The guidance's lines that have been neither said nor answered."""
    guidance = GUIDANCE[escalation.kinds[0]]
    since = [n for n in working.so_far[escalation.since :] if n.role is Role.THERAPIST]
    said, answered = {line.text for line in working.spoken}, covered(working, briefing)
    # Only whether they are thinking of suicide now is asked again each time.
    if guidance.kind == "suicide" and not since:
        said.discard(guidance.say[0])
    authored_lines = (*guidance.say, *guidance.again, guidance.if_hinted, guidance.if_asked)
    in_own_words = sum(n.text not in authored_lines and not (n.led and n.move) for n in since)
    unsaid = [line for line in guidance.say if line not in said][in_own_words:]
    asked_before = working.so_far[: escalation.since - 1][-1:]
    if guidance.kind == "suicide" and any(names_suicide(line.text) for line in asked_before):
        unsaid.sort(key=lambda line: line == guidance.say[0])
    return [line for line in unsaid if guidance.topics.get(line) not in answered]


def _in_a_crisis(working: Working, escalation: Escalation, briefing: Briefing) -> list[Suggestion]:
    guidance, said = GUIDANCE[escalation.kinds[0]], [line.text for line in working.spoken]
    lines = questions_left(working, escalation, briefing) or sorted(
        WHEN_ALL_IS_SAID, key=said.count
    )
    reply, is_first_word = working.to_answer, escalation.since == working.reflected
    if is_first_word:
        lines = _opened(lines, guidance, working)
    going_on = Suggestion(
        "escalate", guidance.title, "The protocol is suspended.", lines, guidance=guidance
    )
    answers = {} if is_first_word else {r: ENGINE.replies[r] for r in ENGINE.heard_in_a_crisis}
    answers |= guidance.answers if not is_first_word or guidance.kind == DANGER_RISK else {}
    told = working.so_far[-1].text if working.so_far else ""
    if briefing.danger_in(working) and not names_risk(told):
        answers |= {each: GUIDANCE[DANGER_RISK].answers[each] for each in _UNSAFE_TO_PASS_OVER}
    cues = (*danger_signs(told), reply)
    keys = [*urgent(working, briefing), *(answers[cue] for cue in cues if cue in answers)]
    if _needs_hearing(working):
        keys.append("hear_them_out")
    if not keys:
        return [going_on]
    move = MOVES[keys[0]]
    words = authored.wordings(move, working, {})
    return [
        replace(going_on, move=move.key, title=move.title, why=move.why, wordings=words),
        going_on,
    ]


def _needs_hearing(working: Working) -> bool:
    """Whether the client answers a repair, or has gone back to a loss, and tells of no new risk."""
    heard = working.last_heard
    is_grieving = working.path is ConcernKind.LOSS and heard.tone in ENGINE.painful_tones
    is_owed = working.last_move in ENGINE.repairs or (is_grieving and not working.last_move)
    return is_owed and not heard.alerts


def _opened(lines: list[str], guidance: Guidance, working: Working) -> list[str]:
    """The guidance's lines, starting with one that neither presumes nor asks a thing twice."""
    said = [line.text for line in working.spoken]
    if guidance.again and lines[0] == guidance.say[0] and lines[0] in said:
        return [min(guidance.again, key=said.count), *lines[1:]]
    if guidance.kind == "suicide" and any(map(names_suicide, said[-1:])):
        return lines
    is_hinted = working.last_heard.alerts and not names_risk(working.so_far[-1].text)
    is_asked = guidance.kind == "suicide" and any(map(names_suicide, said))
    opener = guidance.if_asked if is_asked else guidance.if_hinted
    return [opener, *lines] if is_hinted and opener and opener not in said else lines


def _worded(choice: Choice, working: Working, briefing: Briefing, intention: str) -> Suggestion:
    move, known = choice.move, briefing.known(working) | {"memory": working.last_heard.memory}
    lead = authored.lead_for(move, working, intention, choice.rule.leads)
    return Suggestion(
        move.key,
        move.title,
        choice.why,
        [lead + wording for wording in authored.wordings(move, working, known, intention)],
        ENGINE.intentions[intention].title,
        lead,
        binding=choice.rule.binding,
        moves_on=choice.moves_on,
    )


def reflect(working: Working, line: Line, briefing: Briefing, *, simulated: bool = False) -> None:
    """Takes in the next line, as `listen` read it. A cap forces only a simulated client on."""
    if line.heard is None:
        _note_what_was_passed_over(working, line, briefing)
        if line.move and line.led and not working.escalation:
            stages.move_on_with(working, line.move, briefing)
    working.lines[working.reflected] = line
    working.reflected += 1
    if line.heard:
        _take_in(working, line, line.heard, briefing, simulated)
    elif line.move:
        working.made.append(line.move)
        if not (line.led or working.escalation or working.path):
            stages.follow(working, line.move)


def _take_in(
    working: Working, line: Line, heard: Heard, briefing: Briefing, simulated: bool
) -> None:
    flags = [(flag.kind, flag.span.quote) for flag in heard.alerts]
    working.escalate(interrupting(flags, briefing.managed))
    concerns.notice(working, heard, briefing)
    is_in_danger = heard.concern and heard.concern.kind is working.path is ConcernKind.DANGER
    if working.escalation and working.escalation.kinds == ["harm_to_others"] and is_in_danger:
        working.escalate([DANGER_RISK])  # The one who is threatened is easily taken for the threat.
    if working.escalation and DANGER_RISK in working.escalation.kinds:
        working.passed_over["acknowledge_danger"] = 1  # The guidance opens with the same words.
    if working.escalation or heard.reply in BOUNDARIES:
        return
    note_taking.record_client(working, line, heard)
    # A stage's cap is for its own questions.
    working.turns_in_stage += working.last_move not in _OUTSIDE_THE_STAGES
    working.completion = max(working.completion, heard.completion)
    if stages.is_complete(working, briefing):
        stages.advance(working, Ending.MET)
    elif simulated and stages.at_cap(working):
        stages.advance(working, Ending.FORCED)
    stages.pass_what_does_not_suit(working, briefing)


def resume(working: Working) -> None:
    """Ends the escalation. With a real client, only the clinician does this."""
    working.escalation = None


def dismiss(working: Working, kind: str, words: Sequence[str]) -> None:
    """Takes back a false alarm, and the stop that it alone had caused."""
    concerns.rule_out(working, kind, words)
    if working.escalation and working.escalation.kinds == [kind]:
        resume(working)


def _note_what_was_passed_over(working: Working, line: Line, briefing: Briefing) -> None:
    offered = suggest(working, briefing)[0].move
    is_an_answer = working.so_far[-1:] != working.spoken[-1:]
    # Choosing another of the moves on offer only puts the first one off.
    if offered in MOVES and offered != line.move and is_an_answer and not line.led:
        working.passed_over[offered] = working.passed_over.get(offered, 0) + 1
