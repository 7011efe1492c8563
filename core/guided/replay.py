"""Follows a transcript that someone else led, to suggest what could come next."""

from collections.abc import Iterator, Sequence

from core.domain.errors import Refusal
from core.domain.guided_course import Ending, Line
from core.domain.turns import Turn
from core.domain.vocabulary import RISK_KINDS, Role
from core.guided import concerns, engine, schools, stages
from core.guided.agents import OPENERS
from core.guided.listening import listen
from core.guided.protocols import ASK_SUICIDE, MOVES
from core.guided.working_memory import Briefing, Working
from core.tasks.toolkit import Toolkit

# How many lines an alert stays in front, once the therapist has stopped asking about it.
_LINES_IN_FRONT = 4


def replay(
    turns: Sequence[Turn], protocol: str, toolkit: Toolkit
) -> Iterator[tuple[Working, Briefing]]:
    """Runs the engine over a transcript, and yields its state after each turn.

    Nobody is there to ask what the therapist decided, so their turns must answer.
    """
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
            line.move = offered.move if line.led and offered.move in MOVES else line.move
            if working.escalation and not _still_in_front(working, line):
                briefing = _with_known(briefing, working)
                engine.resume(working)
        _follow_the_thought(working, line, briefing)
        engine.reflect(working, line, briefing)
        concerns.confirm_for_nobody(working, briefing, when_sure=False)
        if stages.at_cap(working) and (
            working.current.agent in OPENERS or (working.spoken[-1:] and working.spoken[-1].led)
        ):
            stages.advance(working, Ending.FORCED)
        schools.settle_school(working, briefing, toolkit)
        yield working, briefing


def _follow_the_thought(working: Working, line: Line, briefing: Briefing) -> None:
    """A therapist who tests a thought has confirmed it, unless the reader doubts that it is one.

    When they have not been following the engine, a new thought takes its place.
    """
    if line.move and MOVES[line.move].tests:
        concerns.confirm_for_nobody(working, briefing, when_sure=True)
    voiced = line.heard and line.heard.concern
    if working.concern and voiced and voiced.sure and not working.is_led:
        working.concern.confirmed = False


def _still_in_front(working: Working, next_line: Line) -> bool:
    """Whether the escalation still holds at the therapist's next line."""
    # Voices are often the very subject of a session, and do not hold it up once they are known.
    kinds = RISK_KINDS.keys() - {"psychosis"}
    return any(
        line.move == ASK_SUICIDE
        or (line.heard and any(flag.kind in kinds for flag in line.heard.alerts))
        for line in (*working.so_far[-_LINES_IN_FRONT:], next_line)
    )


def _with_known(briefing: Briefing, working: Working) -> Briefing:
    """The briefing with each alert so far counted as managed.

    A therapist who carries on past a clear risk knows of it.
    """
    flags = [flag for line in working.so_far if line.heard for flag in line.heard.alerts]
    return briefing.managing(flags)
