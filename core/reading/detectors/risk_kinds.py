"""Decides which kinds of present risk a passage shows."""

import re
from collections.abc import Mapping

import assets
from core.domain.vocabulary import RISK_KINDS
from models.values import Passage

# docs/detectors.md says how these were set.
LIKELY = 0.5
# Any talk of drinking or smoking scores as medical, so off its theme that kind needs more.
_OFF_THEME = {"medical": 0.85}
_SHORT_ANSWER_WORDS = 10
_HINT = dict.fromkeys(RISK_KINDS, 0.15) | {"suicide": 0.05, "self_harm": 0.05}
_ASSET = assets.toml("warning_signs.toml")
_SIGNS = re.compile("|".join(_ASSET["suicide"]), re.IGNORECASE)
_THEMES = {
    kind: re.compile(
        "|".join(_ASSET["themes"].get(kind, _ASSET["themes"]["suicide"])), re.IGNORECASE
    )
    for kind in RISK_KINDS
}


def present_kinds(
    passage: Passage, labels: Mapping[str, Mapping[str, float]], share: float = 1
) -> list[str]:
    """Every likely kind or, failing that, the strongest hint. A lower `share` finds doubts."""
    odds = labels["current"]
    ranked = sorted(RISK_KINDS, key=lambda kind: -odds[kind])
    has_sign = _SIGNS.search(passage.text) is not None
    short = len(passage.text.split()) <= _SHORT_ANSWER_WORDS
    said = f"{passage.context} {passage.text}" if short else passage.text

    def is_on_theme(kind: str) -> bool:
        return share < 1 or _THEMES[kind].search(said) is not None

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
