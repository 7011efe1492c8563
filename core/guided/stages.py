"""Moving between stages."""

from core.domain.guided_course import Ending
from core.guided.completion import COMPLETE
from core.guided.planning.allowed import (
    agenda,
    is_barred,
    next_stages_moves,
    owed,
    path_ahead,
    required,
)
from core.guided.protocols import ENGINE, MOVES
from core.guided.working_memory import Briefing, Working

_MOST_STAGES_FOLLOWED = 2


def is_complete(working: Working, briefing: Briefing) -> bool:
    if working.finished or working.closing or (working.current.schools and not working.school):
        return False
    is_unsettled = owed(working, briefing) or _does_not_suit(working, briefing)
    return working.completion >= COMPLETE and not is_unsettled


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
    working.forget(again)


def return_to_testing(working: Working) -> None:
    """Goes back to where a thought is first tested, unless a stage with a document lies between."""
    for number, stage in enumerate(working.stages[: working.stage]):
        is_testing = any(MOVES[key].tests for key in stage.required)
        passed = working.stages[number : working.stage]
        if is_testing and not any(each.produces and each.agent != "monitoring" for each in passed):
            _enter(working, number)
            working.endings = {n: ending for n, ending in working.endings.items() if n < number}
            return


def pass_what_does_not_suit(working: Working, briefing: Briefing) -> None:
    """Skips the stages that the concern rules out, once its own path has been followed.

    A stage with a document is kept for another day, and today's appointment closes.
    """
    while not (working.finished or working.closing or path_ahead(working, briefing)):
        if not _does_not_suit(working, briefing):
            return
        if working.current.produces:
            working.closing = True
        else:
            advance(working, Ending.SKIPPED)


def _does_not_suit(working: Working, briefing: Briefing) -> bool:
    stage = working.current
    if stage.agent == "monitoring" and stage.produces:
        return False
    barred = [is_barred(key, working, briefing) for key in required(working)]
    return bool(any(barred) or stage.schools if working.path else barred and all(barred))


def follow(working: Working, move: str) -> None:
    """Advances to the coming stage that the therapist's move belongs to, if it is near.

    It never passes the end of a stage that has a document.
    """
    homes = [number for number, stage in enumerate(working.stages) if move in stage.moves]
    between = working.stages[working.stage : homes[0]] if homes else ()
    if len(between) <= _MOST_STAGES_FOLLOWED and not any(stage.produces for stage in between):
        for _ in between:
            advance(working, Ending.FOLLOWED)


def move_on_with(working: Working, move: str, briefing: Briefing) -> None:
    """Ends the stage if the therapist has taken up the offer of a move from the next one."""
    if move in next_stages_moves(working, briefing) and move not in agenda(working, briefing):
        advance(working, Ending.FOLLOWED)


def _all_moves(working: Working) -> list[str]:
    return [
        *working.current.moves,
        *(move for moves in working.current.schools.values() for move in moves),
    ]


def _enter(working: Working, stage: int) -> None:
    working.stage, working.turns_in_stage, working.completion = stage, 0, 0
