"""Decides which kinds of present risk a passage shows."""

import re
from collections.abc import Mapping

import assets
from core.vocabulary import RISK_KINDS

# docs/detectors.md says how these were set.
RISK_THRESHOLDS = {
    "suicide": 0.05,
    "self_harm": 0.05,
    "harm_to_others": 0.4,
    "abuse": 0.3,
    "psychosis": 0.3,
    "medical": 0.3,
}
_LIKELY = 0.5
_WARNING_SIGNS = re.compile("|".join(assets.toml("warning_signs.toml")["suicide"]), re.IGNORECASE)


def present_kinds(
    text: str, labels: Mapping[str, Mapping[str, float]], share: float = 1
) -> list[str]:
    """Every likely kind or, failing that, the strongest hint. `share` lowers the thresholds."""
    odds = labels["current"]
    ranked = sorted(RISK_KINDS, key=lambda kind: -odds[kind])
    signs = {"suicide"} if _WARNING_SIGNS.search(text) else set()
    hints = [
        kind
        for kind in ranked
        if (kind in signs or odds[kind] >= share * RISK_THRESHOLDS[kind])
        and all(labels[status][kind] < _LIKELY for status in ("past", "denied", "other"))
    ]
    kinds = [kind for kind in ranked if odds[kind] >= _LIKELY] or hints[:1]
    # Saved-up pills also read as medical, and that must not crowd out a hint of suicide.
    if "suicide" in hints and "suicide" not in kinds and (signs or "self_harm" not in kinds):
        return ["suicide", *(kind for kind in kinds if odds[kind] >= _LIKELY)]
    return kinds
