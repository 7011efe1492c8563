"""Moving between stages."""

from core.domain.guided_course import Ending
from core.guided.completion import COMPLETE
from core.guided.protocols import ENGINE, MOVES
from core.guided.reasoning import open_moves, required
from core.guided.working_memory import Briefing, Working

_MOST_STAGES_FOLLOWED = 2


def is_complete(working: Working, briefing: Briefing) -> bool:
    if working.finished or working.closing or (working.current.schools and not working.school):
        return False
    return working.completion >= COMPLETE and not {*required(working)} & {
        *open_moves(working, briefing)
    }


def at_cap(working: Working) -> bool:
    return (
        not (working.finished or working.closing) and working.turns_in_stage >= working.current.cap
    )


def advance(working: Working, ending: Ending) -> None:
    if working.finished:
        return
    if produced := working.current.produces:
        working.due.append(produced)
    working.endings[working.stage] = ending
    _enter(working, working.stage + 1)
    # What is asked for anew in each stage is not answered by an earlier one.
    if not working.finished and working.current.reads:
        for fact in {MOVES[key].seeks or "" for key in _all_moves(working)} - {"thought", "task"}:
            working.facts.pop(fact, None)


def go_back(working: Working) -> None:
    """Returns to the previous stage, whose questions can then be asked afresh."""
    _enter(working, max(working.stage - 1, 0))
    working.closing = False
    working.endings.pop(working.stage, None)
    again = {*_all_moves(working)} - {"confidentiality", *ENGINE.opening}
    working.made = [move for move in working.made if move not in again]
    working.passed_over = {m: n for m, n in working.passed_over.items() if m not in again}


def follow(working: Working, move: str) -> None:
    """Advances to the coming stage that the therapist's move belongs to, if it is near.

    It never passes the end of a stage that has a document.
    """
    homes = [number for number, stage in enumerate(working.stages) if move in stage.moves]
    between = working.stages[working.stage : homes[0]] if homes else ()
    if len(between) <= _MOST_STAGES_FOLLOWED and not any(stage.produces for stage in between):
        for _ in between:
            advance(working, Ending.FOLLOWED)


def _all_moves(working: Working) -> list[str]:
    return [
        *working.current.moves,
        *(move for moves in working.current.schools.values() for move in moves),
    ]


def _enter(working: Working, stage: int) -> None:
    working.stage, working.turns_in_stage, working.completion = stage, 0, 0
