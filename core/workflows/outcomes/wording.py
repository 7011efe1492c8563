"""The outcomes in words, for the window and the PDF alike."""

from core.domain.dates import counted, long_date
from core.domain.vocabulary import ENDINGS
from core.workflows.outcomes.attendance import ARCHIVED, Attendance
from core.workflows.outcomes.change import Change, Scores, Tally
from core.workflows.outcomes.overview import Outcomes
from core.workflows.outcomes.scope import Who

WHO = {Who.ALL: "Current and ended", Who.CURRENT: "Current", Who.ENDED: "Ended"}
CHANGES = {Change.IMPROVED: "Improved", Change.UNCHANGED: "Unchanged", Change.WORSE: "Worse"}
RECOVERIES = ("Recovered", "Reliably recovered")
NOTHING, NO_FIGURE, NO_CUT_OFF = "–", "No figure for reliable change", "No cut-off"
# Among fewer, one client moves a percentage by more than five points.
_FEWEST_FOR_A_PERCENTAGE = 20


def share(count: int, total: int) -> str:
    """Such as "3 of 5", or "12 of 40 (30%)"."""
    if total < _FEWEST_FOR_A_PERCENTAGE:
        return f"{count:,} of {total:,}" if total else NOTHING
    # Whole-number arithmetic, so that a half always rounds up.
    return f"{count:,} of {total:,} ({(200 * count + total) // (2 * total)}%)"


def whose(shown: Outcomes) -> str:
    scope = shown.scope
    kind = "client" if scope.who is Who.ALL else f"{scope.who} client"
    scored = f" with {shown.instruments[scope.instrument].name} scores" if scope.instrument else ""
    ends = {"from": scope.since, "to": scope.until}
    period = " ".join(f"{word} {long_date(day)}" for word, day in ends.items() if day)
    return f"{counted(shown.clients, kind)}{scored}, {period or 'all time'}"


def basis(tally: Tally) -> str:
    """Who is in a questionnaire's figures, and their mean first and last totals."""
    means = f" · mean {tally.mean_first:.1f} → {tally.mean_last:.1f}" if tally.paired else ""
    return f"{tally.paired:,} of {tally.scored:,} scored twice{means}"


def figures(tally: Tally) -> list[str]:
    """A cell for each of CHANGES, then one for each of RECOVERIES."""
    changes, cases = tally.changes, tally.began_as_cases or 0
    return [
        *(share(changes[each], tally.paired) if changes else NOTHING for each in CHANGES),
        NO_CUT_OFF if tally.recovered is None else share(tally.recovered, cases),
        NOTHING if tally.reliably_recovered is None else share(tally.reliably_recovered, cases),
    ]


def slips(shown: Outcomes) -> str:
    """Accounts for the clients whom the Caseload calls worse, and these figures do not."""
    counts = [
        f"{counted(each.slipped, 'client')} on {each.instrument.name}"
        for each in shown.tallies
        if each.slipped
    ]
    if not counts:
        return ""
    return f"Not worse than at first, but reliably worse than at their best: {', '.join(counts)}."


def verdict(scores: Scores | None) -> str:
    if scores is None:
        return "No scores yet"
    if scores.count == 1:
        return "One score so far"
    said = CHANGES[scores.change] if scores.change else NO_FIGURE
    if scores.slipped:
        said += f" overall, but worse than their best of {scores.best}"
    if not scores.recovered:
        return said
    recovery = "reliably recovered" if scores.reliably_recovered else "recovered by the cut-off"
    return f"{said}; {recovery}"


def attended(kept: Attendance) -> str:
    if not kept.appointments:
        return NOTHING
    lost = {"missed": kept.missed, "cancelled": kept.cancelled}
    parts = (f"{count} {word}" for word, count in lost.items() if count)
    return ", ".join([f"{kept.attended} of {kept.appointments}", *parts])


def attendance_lines(shown: Outcomes) -> dict[str, str]:
    kept = shown.attendance
    counts = {"Attended": kept.attended, "Missed": kept.missed, "Cancelled": kept.cancelled}
    return {title: share(count, kept.appointments) for title, count in counts.items()}


def ending_lines(shown: Outcomes) -> dict[str, str]:
    ended = sum(shown.states[key] for key in ENDINGS)
    lines = {title: share(shown.states[key], ended) for key, title in ENDINGS.items()}
    archived = shown.states[ARCHIVED]
    return lines | ({"No ending given": f"{archived:,} archived"} if archived else {})


def course(scores: Scores | None) -> str:
    """Such as "PHQ-9: 18 → 7"."""
    if scores is None:
        return ""
    last = f" → {scores.last}" if scores.count > 1 else ""
    return f"{scores.instrument.name}: {scores.first}{last}"
