"""Decides which kinds of present risk a passage shows."""

import re
from collections.abc import Mapping

import assets
from core.safety.escalation import names_suicide
from core.vocabulary import RISK_KINDS
from models.values import Passage

# docs/detectors.md says how these were set.
LIKELY = 0.5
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
    asked = names_suicide(passage.context)

    def is_hinted(kind: str) -> bool:
        if any(labels[status][kind] >= LIKELY for status in ("past", "denied", "other")):
            return False
        on_theme = share < 1 or _THEMES[kind].search(passage.text) or (asked and kind == "suicide")
        return (kind == "suicide" and has_sign) or bool(
            on_theme and odds[kind] >= share * _HINT[kind]
        )

    likely = [kind for kind in ranked if odds[kind] >= LIKELY]
    # Saved-up pills also read as medical, and that must not crowd out suicide.
    first = ["suicide"] if has_sign and is_hinted("suicide") else []
    return list(dict.fromkeys([*first, *likely])) or [*filter(is_hinted, ranked)][:1]
