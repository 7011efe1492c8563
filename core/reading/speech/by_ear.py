"""Joins a session's text to its sound, even after the text has been corrected."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher

from core.domain.heard import Heard, clock
from core.domain.turns import Span, Turn
from core.reading.speech.doubts import doubts_in

# In seconds. A word is hard to judge without those around it.
_LEAD_IN, _RUN_ON, _AROUND_A_DOUBT = 0.3, 0.4, 2.0


@dataclass(frozen=True)
class Doubt:
    """Something to listen to: a word of the text or, with no span, sound that gave no text."""

    start: float
    end: float
    kind: str
    span: Span | None = None

    @property
    def title(self) -> str:
        about = f"“{self.span.quote}”: a doubtful {self.kind}" if self.span else self.kind
        return f"{clock(self.start)}  {about}"

    @property
    def stretch(self) -> tuple[float, float]:
        around = _AROUND_A_DOUBT if self.span else 0
        return max(self.start - around, 0), self.end + around


class Soundtrack:
    def __init__(self, turns: Sequence[Turn], heard: Sequence[Heard], medication: str = "") -> None:
        self._turns, self._heard = turns, heard
        self._words = [word for each in heard for phrase in each.phrases for word in phrase.words]
        self._starts = [word.start for word in self._words]
        self._kinds = doubts_in(self._words, medication)

    def stretch_of(self, span: Span) -> tuple[float, float] | None:
        """When the words were said or, if none is as it was heard, when their turn was."""
        turn = self._turns[span.turn] if span.turn < len(self._turns) else None
        if turn is None or turn.start is None or turn.end is None:
            return None
        own = [self._words[n] for word, n in self._matched(span.turn) if word.overlaps(span)]
        start, end = (own[0].start, own[-1].end) if own else (turn.start, turn.end)
        return max(start - _LEAD_IN, 0), end + _RUN_ON

    def doubts(self) -> list[Doubt]:
        """In the order of time. A word that the clinician has changed is in doubt no longer."""
        words = (
            Doubt(self._words[n].start, self._words[n].end, self._kinds[n], span)
            for index in range(len(self._turns))
            for span, n in self._matched(index)
            if n in self._kinds
        )
        gaps = (
            Doubt(start, end, f"{round(end - start)} s of sound gave no text")
            for each in self._heard
            for start, end in each.gaps
        )
        return sorted([*words, *gaps], key=lambda doubt: doubt.start)

    def _matched(self, index: int) -> Iterator[tuple[Span, int]]:
        """Each word of the turn that is still as it was heard, with its place among the heard."""
        turn = self._turns[index]
        if turn.start is None or turn.end is None:
            return
        first, last = (bisect_left(self._starts, time) for time in (turn.start, turn.end))
        typed = [*re.finditer(r"\S+", turn.text)]
        heard = [word.text.strip() for word in self._words[first:last]]
        matcher = SequenceMatcher(None, [word[0] for word in typed], heard)
        for in_text, in_sound, size in matcher.get_matching_blocks():
            for step, word in enumerate(typed[in_text : in_text + size]):
                yield Span(index, *word.span(), word[0]), first + in_sound + step
