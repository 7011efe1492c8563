"""Reads a prose note's sentences in their order, since writers tend to keep like with like."""

from collections.abc import Mapping, Sequence

import numpy as np

from core.domain.recap import PLACE_OF_KIND, Place

# A note most often runs through these parts in turn.
_PARTS = (
    (Place.REPORT,),
    (Place.OBSERVED, Place.MENTAL_STATE, Place.DONE, Place.RESULT),
    (Place.RESPONSE, Place.IMPRESSION),
    (Place.PLAN,),
)
_PART_OF = {
    kind: part
    for part, places in enumerate(_PARTS)
    for kind, place in PLACE_OF_KIND.items()
    if place in places
}
# The odds of going from the part in a row to the part in a column, against staying.
_ONWARD, _SKIPPING, _BACK = 0.3, 0.03, 0.003
_MOVES = np.array(
    [
        [1, _ONWARD, _SKIPPING, _SKIPPING],
        [_BACK, 1, _ONWARD, _SKIPPING],
        [_BACK, _BACK, 1, _ONWARD],
        [_BACK, _BACK, _BACK, 1],
    ]
)
_FIRST, _LAST = np.array([1, 0.1, 0.01, 0.01]), np.array([0.01, 0.01, 0.1, 1])
# A new line is where a part is likeliest to end.
_NEW_LINE = 20
# The least that a sentence's own words leave for each part. Almost nothing passes for a plan.
_DOUBT = np.array([0.05, 0.05, 0.05, 0.002])


def in_their_order(
    odds: Sequence[Mapping[str, float]], opens_a_line: Sequence[bool]
) -> list[dict[str, float]]:
    """Each sentence's odds for each kind, given its neighbours. Risk is weighed by itself."""
    own = np.zeros((len(odds), len(_PARTS)))
    for row, each in enumerate(odds):
        for kind, part in _PART_OF.items():
            own[row, part] += each[kind]
    # A sentence of no part, such as one on risk, may stand in any.
    fits = own + _DOUBT + (1 - own.sum(1, keepdims=True))
    moves = [
        _MOVES * np.where(np.eye(len(_PARTS)), 1, _NEW_LINE if new else 1) for new in opens_a_line
    ]
    before, after = [_FIRST], [_LAST]
    for row in range(1, len(odds)):
        before.append(_scaled((before[-1] * fits[row - 1]) @ moves[row]))
        after.append(_scaled(moves[-row] @ (after[-1] * fits[-row])))
    weighed = []
    for row, each in enumerate(odds):
        likely = _scaled(before[row] * fits[row] * after[-row - 1]) * own[row].sum()
        shares = {kind: likely[part] / own[row, part] for kind, part in _PART_OF.items()}
        weighed.append({kind: float(p * shares.get(kind, 1)) for kind, p in each.items()})
    return weighed


def _scaled(weights: np.ndarray) -> np.ndarray:
    return np.asarray(weights / weights.sum())
