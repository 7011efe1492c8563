"""Decides which kinds of present risk a passage shows."""

from collections.abc import Mapping

from core.domain.vocabulary import RISK_KINDS
from core.text.english import risk_words
from models.values import Passage

# docs/detectors.md says how these were set.
LIKELY = 0.5
# Any talk of drinking or smoking scores as medical, so off its theme that kind needs more.
_OFF_THEME = {"medical": 0.85}
_SHORT_ANSWER_WORDS = 10
_HINT = dict.fromkeys(RISK_KINDS, 0.15) | {"suicide": 0.05, "self_harm": 0.05}


def present_kinds(
    passage: Passage, labels: Mapping[str, Mapping[str, float]], share: float = 1
) -> list[str]:
    """Every likely kind or, failing that, the strongest hint. A lower `share` finds doubts."""
    odds = labels["current"]
    ranked = sorted(RISK_KINDS, key=lambda kind: -odds[kind])
    has_sign = risk_words.shows_preparation(passage.text)
    short = len(passage.text.split()) <= _SHORT_ANSWER_WORDS
    said = f"{passage.context} {passage.text}" if short else passage.text

    def is_on_theme(kind: str) -> bool:
        return share < 1 or risk_words.touches_on(kind, said)

    def is_hinted(kind: str) -> bool:
        if any(labels[status][kind] >= LIKELY for status in ("past", "denied", "other")):
            return False
        enough = is_on_theme(kind) and odds[kind] >= share * _HINT[kind]
        return enough or (kind == "suicide" and has_sign)

    likely = [
        kind
        for kind in ranked
        if odds[kind] >= (LIKELY if is_on_theme(kind) else _OFF_THEME.get(kind, LIKELY))
    ]
    # Saved-up pills also read as medical, and that must not crowd out suicide.
    first = ["suicide"] if has_sign and is_hinted("suicide") else []
    return list(dict.fromkeys([*first, *likely])) or [*filter(is_hinted, ranked)][:1]
