"""How belief in the thought in hand has moved today, technique by technique."""

from itertools import pairwise

from core.brief.efficacy import FADED
from core.chart.techniques import Use
from core.domain.guided_course import Line
from core.guided.protocols import BELIEF_MEANWHILE, CHECK_SHIFT, MOVES, PROTESTS
from core.guided.working_memory import Working


def steps(working: Working) -> list[Use]:
    """Each technique that stands alone between two ratings. Of several, none can be credited."""
    found, between, before = [], list[str](), rating(working, "belief_before")
    for line in _since_the_first_rating(working):
        if technique := _loosening(line):
            between.append(technique)
        elif line.heard and BELIEF_MEANWHILE in line.heard.facts:
            after = int(line.heard.facts[BELIEF_MEANWHILE])
            if before is not None and len({*between}) == 1:
                found.append(Use(between[0], None, before, after))
            between, before = [], after
    return found


def techniques_tried(working: Working) -> list[str]:
    return list(dict.fromkeys(filter(None, map(_loosening, _since_the_first_rating(working)))))


def protested_at(working: Working) -> set[str | None]:
    """The techniques that the client has objected to today, whichever thought they were for."""
    exchanges = pairwise(working.so_far)
    return {_loosening(said) for said, n in exchanges if n.heard and n.heard.reply in PROTESTS}


def rating(working: Working, fact: str) -> int | None:
    return int(working.facts[fact]) if fact in working.facts else None


def has_faded(working: Working) -> bool:
    ratings = [rating(working, "belief_before"), *(step.belief_after for step in steps(working))]
    return ratings[-1] is not None and ratings[-1] <= FADED


def is_stuck(working: Working) -> bool:
    """Whether techniques have been rated, and none has lowered the belief."""
    rated = steps(working)
    return bool(rated) and not any(step.belief_fall and step.belief_fall > 0 for step in rated)


def is_unchecked(working: Working) -> bool:
    """Whether the last work on the thought was a technique, and a rating would show its effect."""
    tested = [line for line in working.spoken if line.move and MOVES[line.move].tests]
    is_wanted = CHECK_SHIFT not in working.passed_over and "belief_after" not in working.facts
    return bool(tested and _loosening(tested[-1]) and is_wanted and not has_faded(working))


def _loosening(line: Line) -> str | None:
    move = MOVES[line.move] if line.move and line.led else None
    return move.technique if move and move.loosens else None


def _since_the_first_rating(working: Working) -> list[Line]:
    """Today's lines about the thought in hand. The work on an earlier one is no longer `made`."""
    earlier = (
        number
        for number, line in enumerate(working.so_far)
        if (line.heard and "belief_before" in line.heard.facts)
        or (_loosening(line) and line.move not in working.made)
    )
    return working.so_far[max(earlier, default=-1) + 1 :]
