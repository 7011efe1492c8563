"""Decides what kind of sentence each is, and where in the note it goes. The writer's labels win."""

from collections import defaultdict
from collections.abc import Mapping

from core.domain.recap import PLACE_OF_KIND, Place
from core.text.recaps.pieces import Grip, Piece

# How much likelier a label makes what it allows. A firm one leaves no other place open.
_PULL = {Grip.FIRM: 30, Grip.CLOSE: 20, Grip.LOOSE: 6}
_WORTH_KEEPING = 0.05


def placed(piece: Piece, odds: Mapping[str, float]) -> tuple[Place, dict[str, float]]:
    """The place, and the likely kinds with the main one first. `odds` is empty with no model."""
    if not odds:
        return (allowed_places(piece) or [Place.REPORT])[0], {}
    weights = {kind: p * _pull(piece, kind) for kind, p in odds.items()}
    by_place: dict[Place, float] = defaultdict(float)
    for kind, weight in weights.items():
        by_place[PLACE_OF_KIND[kind]] += weight
    subject = max(by_place, key=by_place.__getitem__)
    total = sum(weights.values())
    ranked = sorted(weights, key=lambda kind: (PLACE_OF_KIND[kind] is not subject, -weights[kind]))
    kinds = {
        kind: round(weights[kind] / total, 3)
        for kind in ranked
        if kind == ranked[0] or weights[kind] >= _WORTH_KEEPING * total
    }
    label_lapsed = piece.grip is not Grip.FIRM and subject not in allowed_places(piece)
    allowed = _section_places(piece) if label_lapsed else allowed_places(piece)
    return max(allowed or [subject], key=lambda place: by_place[place]), kinds


def allowed_places(piece: Piece) -> tuple[Place, ...]:
    """The places that the piece's label and section allow it; empty if any will do."""
    section = _section_places(piece)
    if piece.label is None:
        return section
    label = piece.label.label
    if not (section and label.kept):
        return label.places
    # "Dx:" under Assessment stays there, but "HW:" on a line of its own after it is the plan.
    shared = tuple(place for place in label.places if place in section)
    is_plan = piece.label.opens_line and Place.PLAN in label.places
    return shared or (label.places if is_plan else section)


def _section_places(piece: Piece) -> tuple[Place, ...]:
    return piece.section.places if piece.section else ()


def _pull(piece: Piece, kind: str) -> float:
    if PLACE_OF_KIND[kind] not in allowed_places(piece):
        return 1
    if piece.label is None:
        # Under "S:" a denial of risk is still known for one, though it stays where it was put.
        return _PULL[Grip.FIRM] if piece.section and Place.PLAN in piece.section.places else 1
    named = piece.label.label.kinds
    if not named:
        return _PULL[piece.grip]
    pull = _PULL[piece.grip] ** (2 if piece.grip is Grip.FIRM else 1)
    return pull if kind in named else 1
