"""Which school a course follows: recommended from the case, and chosen by the clinician."""

from core.guided.working_memory import Briefing, Working
from core.reading.school import Recommendation, recommend_with
from core.tasks.toolkit import Toolkit


def grounds_for_routing(working: Working, briefing: Briefing) -> object:
    """What a recommendation rests on, so that it is made again when that changes; None if the
    stage has no school."""
    return (briefing.case_form, working.stage) if working.current.schools else None


def starting_school(working: Working, found: Recommendation) -> str | None:
    """The school to take up unasked, which is only ever in place of none."""
    return found.school if working.school is None else None


def is_worth_offering(working: Working, found: Recommendation) -> bool:
    """Whether the recommendation is of another school, which the clinician has not set aside."""
    is_news = found.school not in (None, working.school, working.routed_to)
    return bool(working.current.schools) and is_news


def choose_school(working: Working, school: str | None, found: Recommendation | None) -> None:
    """Follows this school, and notes the recommendation so that it is not offered again."""
    working.school = school
    working.routed_to = found.school if found else None


def wants_school(working: Working) -> bool:
    return not working.finished and bool(working.current.schools) and working.school is None


def route(working: Working, briefing: Briefing, toolkit: Toolkit) -> Recommendation:
    """The routing agent's recommendation of a school.

    It reads the case form and, until that has caught up, the client's words.
    """
    spoken = [line.text for line in working.so_far if line.heard and not line.heard.risks]
    behind = not briefing.case_form or bool(working.due)
    return recommend_with(toolkit, [*briefing.case_form, *(spoken if behind else ())])


def settle_school(working: Working, briefing: Briefing, toolkit: Toolkit) -> None:
    """Picks a school if the stage needs one, for a session with no clinician there to choose."""
    if wants_school(working):
        working.school = route(working, briefing, toolkit).school or "CBT"
