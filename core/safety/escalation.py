"""When a guided session is interrupted, and the authored guidance that is shown."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import assets
from core.vocabulary import RISK_KINDS
from core.wording.words import keywords

_ASSET = assets.toml("protocols", "safety.toml")
_WORSE = re.compile(
    r"\b(?:worse|stronger|louder|deeper|harder|more|new|first time|never .{0,20}before|again"
    r"|started|plan\w*|decided|going to|gonna|will|ready|tonight|today|tomorrow|now|bought|saved"
    r"|saving|note"
    r"|(?:tell|telling|told) me to|can['’]t (?:stop|resist|control|cope)|kill|weapon|knife|gun)\b",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Guidance:
    kind: str
    steps: list[str]
    say: list[str]

    @property
    def title(self) -> str:
        return RISK_KINDS.get(self.kind, f"A boundary: {self.kind}")


GUIDANCE = {
    kind: Guidance(kind, **fields) for group in _ASSET.values() for kind, fields in group.items()
}


def interrupting(flags: Sequence[tuple[str, str]], managed: Mapping[str, str]) -> str | None:
    """The gravest kind, of (kind, words) pairs, that is not simply a managed risk said again."""
    kinds = {kind for kind, words in flags if not _is_known(kind, words, managed)}
    return next((kind for kind in RISK_KINDS if kind in kinds), None)


def _is_known(kind: str, words: str, managed: Mapping[str, str]) -> bool:
    if kind not in managed or _WORSE.search(words):
        return False
    # No list of words can rule out intent, so only what has been said before lets suicide pass.
    said = {*keywords(words)}
    return kind != "suicide" or (bool(said) and said <= {*keywords(managed[kind])})
