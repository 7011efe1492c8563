"""When a guided session is interrupted, and the authored guidance that is shown."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import assets
from core.domain.vocabulary import RISK_KINDS
from core.text.english.words import words_of

_ASSET = assets.toml("protocols", "safety.toml")
_WORSE = re.compile(
    r"\b(?:worse|stronger|louder|deeper|harder|more|new|first time|never .{0,20}before|again"
    r"|started|plan\w*|decided|going to|gonna|will|ready|tonight|today|tomorrow|now|bought|saved"
    r"|saving|note|(?:tell|telling|told) me to|can['’]t (?:stop|resist|control|cope)"
    r"|kill\w*|tried|weapon|knife|gun)\b",
    re.IGNORECASE,
)
_SUICIDE = re.compile(
    r"suicid|kill\w* yourself|(?:end|tak)\w* (?:your (?:own )?life|it all|things)"
    r"|\b(?:dead|die|dying)\b|worth living|not (?:be|being|wake|waking) (?:here|alive|around|up)",
    re.IGNORECASE,
)
_OTHER_RISK_WORDS = re.compile(
    r"self.?harm|(?:harm|hurt|cut|kill)\w* (?:your|her|him|them)sel|\b(?:SI|SH|DSH)\b|ideation"
    r"|end\w* (?:her|his|their) life|risk (?:asked|assess|screen|review)",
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


def interrupting(
    flags: Sequence[tuple[str, str]], managed: Mapping[str, Sequence[str]]
) -> list[str]:
    """The kinds, of (kind, words) pairs, that are not simply a managed risk said again."""
    kinds = {kind for kind, words in flags if not _is_known(kind, words, managed)}
    return [kind for kind in RISK_KINDS if kind in kinds]


def names_suicide(question: str) -> bool:
    """A question about self-harm, or about life in general, is not one about suicide."""
    return _SUICIDE.search(question) is not None


def names_risk(words: str) -> bool:
    return names_suicide(words) or _OTHER_RISK_WORDS.search(words) is not None


def _is_known(kind: str, words: str, managed: Mapping[str, Sequence[str]]) -> bool:
    if kind not in managed or _WORSE.search(words):
        return False
    # No list of words can rule out intent, so only the very same words let suicide pass.
    return kind != "suicide" or words_of(words) in map(words_of, managed[kind])
