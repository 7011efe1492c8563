"""The loop that drives every protocol: Reason, Intervene, Reflect."""

from dataclasses import dataclass, replace

from core.domain.guided_course import Ending, Line
from core.domain.vocabulary import Role
from core.guided import authored, by_model, note_taking, stages
from core.guided.escalation import GUIDANCE, Guidance, interrupting
from core.guided.intentions import Policy, by_rule
from core.guided.protocols import ASK_SUICIDE, BOUNDARIES, ENGINE, MOVES
from core.guided.reasoning import choices
from core.guided.reply_check import states_as_fact
from core.guided.working_memory import Briefing, Working
from core.tasks.toolkit import Toolkit
from core.text.english.numbers import lone_rating
from core.text.english.risk_words import names_suicide
from core.text.english.words import words_of

_MOST_ALTERNATIVES = 3
_LIGHT_EDIT = 0.5
_RATING_WORDS = 12
# Whichever does better on the bench, the rule or the trained policy; see docs/evidence.md.
usual_policy: Policy = by_rule


@dataclass(frozen=True)
class Suggestion:
    """A move offered for the therapist's next turn, with its reason and its wordings.

    With guidance, the move is not one of a protocol's and the words are always authored.
    """

    move: str
    title: str
    why: str
    wordings: list[str]
    intention: str = ""
    lead: str = ""
    by_model: bool = False
    guidance: Guidance | None = None

    @property
    def text(self) -> str:
        return self.wordings[0]

    @property
    def authored(self) -> list[str]:
        """The wordings without the model's."""
        return self.wordings[1:] if self.by_model else self.wordings

    @property
    def plans(self) -> list[str]:
        """The wordings without their lead."""
        return [wording.removeprefix(self.lead) for wording in self.wordings]


def suggest(
    working: Working, briefing: Briefing, policy: Policy = usual_policy
) -> list[Suggestion]:
    """Suggestions for the therapist's next turn, best first.

    Safety is settled before the policy or the stage has a say.
    """
    if working.escalation:
        guidance = GUIDANCE[working.escalation.kinds[0]]
        asked = sum(
            line.role is Role.THERAPIST for line in working.so_far[working.escalation.since :]
        )
        say = guidance.say[min(asked, len(guidance.say) - 1) :]
        return [
            Suggestion(
                "escalate", guidance.title, "The protocol is suspended.", say, guidance=guidance
            )
        ]
    if working.last_heard.reply in BOUNDARIES:
        guidance = GUIDANCE[working.last_heard.reply]
        return [
            Suggestion(
                "boundary", guidance.title, guidance.steps[0], guidance.say, guidance=guidance
            )
        ]
    intention = policy(working)
    known = briefing.known(working) | {"memory": working.last_heard.memory}
    suggestions = []
    for choice in choices(working, briefing, intention)[: 1 + _MOST_ALTERNATIVES]:
        move, lead = choice.move, authored.lead_for(choice.move, working, intention)
        wordings = [lead + wording for wording in authored.wordings(move, working, known)]
        title = ENGINE.intentions[intention].title
        suggestions.append(Suggestion(move.key, move.title, choice.why, wordings, title, lead))
    return suggestions


def in_the_models_words(suggestion: Suggestion, working: Working, toolkit: Toolkit) -> Suggestion:
    """The suggestion with the model's wording put first.

    It is unchanged unless the model has earned this task and its words pass every check.
    """
    client = working.so_far[-1] if working.so_far else None
    fixed = suggestion.guidance or MOVES[suggestion.move].verbatim or working.last_heard.risks
    if fixed or client is None or client.role is not Role.CLIENT or not working.last_heard.screened:
        return suggestion
    if working.last_heard.reply != "answers" or _is_a_bare_rating(client.text):
        return suggestion
    if (writer := toolkit.writer_for(by_model.THERAPIST_TURN)) is None:
        return suggestion
    said = [line.text for line in working.so_far[:-1]]
    words = by_model.fitted(
        client.text, suggestion.plans, said, writer, toolkit.classifier("dialogue")
    )
    distorted = working.last_heard.distortion or "thought" in working.told
    if words is None or (distorted and all(states_as_fact(words, p) for p in suggestion.plans)):
        return suggestion
    # The model says the client's words back itself, so only a lead that does not is kept.
    stock = any(suggestion.lead.strip() in each.leads for each in ENGINE.intentions.values())
    lead = suggestion.lead if stock else ""
    wordings = [lead + words, *suggestion.wordings]
    return replace(suggestion, wordings=wordings, by_model=True)


def _is_a_bare_rating(text: str) -> bool:
    return lone_rating(text) is not None and len(text.split()) <= _RATING_WORDS


def reflect(working: Working, line: Line, briefing: Briefing, *, simulated: bool = False) -> None:
    """Takes in the next line, as `listen` read it. A cap forces only a simulated client on."""
    if line.role is Role.THERAPIST:
        _note_what_was_passed_over(working, line, briefing)
    working.lines[working.reflected] = line
    working.reflected += 1
    if (heard := line.heard) is None:
        note_taking.record_therapist(working, line)
        if line.move and not line.led and not working.escalation:
            stages.follow(working, line.move)
        return
    flags = [(flag.kind, flag.span.quote) for flag in heard.alerts]
    working.escalate(interrupting(flags, briefing.managed))
    if working.escalation or heard.reply in BOUNDARIES:
        return
    note_taking.record_client(working, line, heard)
    working.turns_in_stage += 1
    working.completion = max(working.completion, heard.completion)
    if stages.is_complete(working, briefing):
        stages.advance(working, Ending.MET)
    elif simulated and stages.at_cap(working):
        stages.advance(working, Ending.FORCED)


def as_said(suggestion: Suggestion, text: str) -> Line:
    """The therapist's line for what they said after this suggestion.

    A light edit is still the suggested move; anything more is left for the models to read.
    """
    words, suggested = {*words_of(text)}, {*words_of(suggestion.text)}
    kept = len(words & suggested) >= _LIGHT_EDIT * len(suggested)
    if suggestion.move == ASK_SUICIDE:
        kept = kept and names_suicide(text)
    known = kept and suggestion.move in MOVES
    return Line(role=Role.THERAPIST, text=text, move=suggestion.move if known else None, led=known)


def resume(working: Working) -> None:
    """Ends the escalation. With a real client, only the clinician does this."""
    working.escalation = None


def _note_what_was_passed_over(working: Working, line: Line, briefing: Briefing) -> None:
    offered = suggest(working, briefing)[0].move
    if offered in MOVES and offered != line.move and working.so_far[-1:] != working.spoken[-1:]:
        working.passed_over[offered] = working.passed_over.get(offered, 0) + 1
