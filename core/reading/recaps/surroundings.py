"""Weighs each sentence of a recap by the rest, since the classifier reads one at a time."""

from collections.abc import Mapping, Sequence

from core.domain.recap import PLACE_OF_KIND, Place

Odds = Mapping[str, float]

_ON_RISK = [kind for kind, place in PLACE_OF_KIND.items() if place is Place.RISK]
# Only these are drawn in by a neighbour, which so can neither raise a flag nor take one away.
_GO_WITH_A_RISK = ("denial", "safeguard", "risk_view")
_BESIDE_A_RISK = 5
_END_A_SESSION = ("intervention", "result", "mental_state", "impression")
_AFTER_THE_WORK = 10
_TELL_OF_AN_INTAKE, _FEWEST_IN_AN_INTAKE = {"background", "history", "roots", "onset", "goal"}, 3
# At an intake there is no homework to review, and what has happened is part of the case.
_RARE_AT_AN_INTAKE, _AT_AN_INTAKE = ("review", "situation"), 0.05


def in_their_surroundings(odds: Sequence[Odds]) -> list[dict[str, float]]:
    """Each sentence's odds for each kind, given the kinds around it."""
    kinds = [max(each, key=each.__getitem__) for each in odds]
    is_intake = len(_TELL_OF_AN_INTAKE.intersection(kinds)) >= _FEWEST_IN_AN_INTAKE
    weighed = []
    for number, each in enumerate(odds):
        beside = kinds[max(number - 1, 0) : number] + kinds[number + 1 : number + 2]
        risks = sum(kind in _ON_RISK for kind in beside)
        pulls: dict[str, float] = {}
        if max(_ON_RISK, key=each.__getitem__) in _GO_WITH_A_RISK:
            pulls |= dict.fromkeys(_ON_RISK, _BESIDE_A_RISK**risks)
        # "HW: two walks" opens a recap as a review, and closes one as a task.
        is_late = 3 * number >= 2 * len(kinds)
        if is_late and any(kind in _END_A_SESSION for kind in kinds[:number]):
            pulls["review"] = 1 / _AFTER_THE_WORK
        if is_intake:
            pulls |= dict.fromkeys(_RARE_AT_AN_INTAKE, _AT_AN_INTAKE)
        weights = {kind: p * pulls.get(kind, 1) for kind, p in each.items()}
        total = sum(weights.values())
        weighed.append({kind: weight / total for kind, weight in weights.items()})
    return weighed
