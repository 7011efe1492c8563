"""When a guided session is interrupted, and the authored guidance that is shown."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import assets
from core.domain.vocabulary import RISK_KINDS
from core.text.english.risk_words import sounds_worse
from core.text.english.words import words_of

_ASSET = assets.toml("protocols", "safety.toml")


@dataclass(frozen=True)
class Guidance:
    kind: str
    steps: list[str]
    say: list[str]
    if_hinted: str = ""
    if_asked: str = ""
    again: list[str] = field(default_factory=list)
    answers: dict[str, str] = field(default_factory=dict)
    covers: dict[str, int] = field(default_factory=dict)

    @property
    def topics(self) -> dict[str, str]:
        """The topic of each line that is left out once it has been answered."""
        return {self.say[number - 1]: topic for topic, number in self.covers.items()}

    @property
    def title(self) -> str:
        return RISK_KINDS.get(self.kind, f"A boundary: {self.kind}")


GUIDANCE = {
    kind: Guidance(kind, **fields)
    for kind, fields in (_ASSET["risks"] | _ASSET["boundaries"]).items()
}
WHEN_ALL_IS_SAID: list[str] = _ASSET["when_all_is_said"]


def interrupting(
    flags: Sequence[tuple[str, str]], managed: Mapping[str, Sequence[str]]
) -> list[str]:
    """The kinds of risk that interrupt the session: all but a managed risk simply said again.

    `flags` are (kind, words) pairs.
    """
    kinds = {kind for kind, words in flags if not _is_known(kind, words, managed)}
    return [kind for kind in RISK_KINDS if kind in kinds]


def _is_known(kind: str, words: str, managed: Mapping[str, Sequence[str]]) -> bool:
    if kind not in managed or sounds_worse(words):
        return False
    # No list of words can rule out intent, so only the very same words let suicide pass.
    return kind != "suicide" or words_of(words) in map(words_of, managed[kind])
