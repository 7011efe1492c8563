"""Follows a transcript that someone else led, to suggest what could come next."""

from collections.abc import Iterator, Sequence

from core.errors import Refusal
from core.protocols import engine, stages
from core.protocols.agents import OPENERS
from core.protocols.catalog import ASK_SUICIDE, ENGINE
from core.protocols.listening import listen
from core.protocols.working_memory import Briefing, Ending, Line, Working
from core.toolkit import Toolkit
from core.transcripts.turns import Turn
from core.vocabulary import Role

# Moves that a therapist may well make while still dealing with a risk.
_ATTENDING = {
    None,
    ASK_SUICIDE,
    "invite_more",
    "normalise",
    *ENGINE.responsive,
    *ENGINE.replies.values(),
}


def replay(
    turns: Sequence[Turn], protocol: str, toolkit: Toolkit
) -> Iterator[tuple[Working, Briefing]]:
    """The state after each turn. Nobody is there to ask, so the therapist's turns must answer."""
    spoken = [turn for turn in turns if turn.role in (Role.CLIENT, Role.THERAPIST)]
    if not spoken:
        raise Refusal("A suggestion needs a conversation, and this text is a recap.")
    working = Working(protocol=protocol)
    briefing = Briefing(facts={})
    for turn in spoken:
        assert turn.role is not None
        working.lines.append(Line(role=turn.role, text=turn.text))
        line = listen(working, toolkit)
        if line.role is Role.THERAPIST:
            offered = engine.suggest(working, briefing)[0]
            line.led = line.move == offered.move or line.text in offered.wordings
            line.move = offered.move if line.led and not offered.guidance else line.move
            if working.escalation and line.move not in _ATTENDING:
                engine.resume(working)
        engine.reflect(working, line, briefing)
        if stages.at_cap(working) and (
            working.current.agent in OPENERS or (working.spoken[-1:] and working.spoken[-1].led)
        ):
            stages.advance(working, Ending.FORCED)
        if engine.wants_school(working):
            working.school = engine.route(working, briefing, toolkit).school or "CBT"
        yield working, briefing
