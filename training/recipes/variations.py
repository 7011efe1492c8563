"""Varies each example afresh in every epoch."""

import random
import re
from dataclasses import replace

from core.domain.vocabulary import Role
from core.reading.passages import PASSAGE_BYTES
from core.workflows.model_check.labelled import Labelled


class Variations:
    """Changes that leave a line's labels true, so that its form gives nothing away."""

    def __init__(
        self, lines: list[Labelled], rng: random.Random, *, padded: bool, keeps_context: bool
    ) -> None:
        """Takes the unlabelled lines among `lines` as material for the changes.

        `padded` sets some lines beside an unlabelled one, for readers of several sentences.
        """
        self._rng = rng
        self._padded, self._keeps_context = padded, keeps_context
        self._neutral = [line for line in lines if set(line.labels) <= {"none", "recap"}]

    def __call__(self, line: Labelled) -> Labelled:
        stands_alone = not self._keeps_context and (
            len(line.text.split()) > 10 or not line.previous
        )
        if self._padded and stands_alone and self._rng.random() < 0.3:
            line = self._with_neighbour(line)
        if stands_alone and line.role is not Role.RECAP and self._rng.random() < 0.35:
            line = replace(line, previous="" if line.previous else self._some_turn(line))
        if self._rng.random() < 0.15:
            bare = re.sub(r"[.,;:!?\"“”]", "", line.marked_text).lower()
            line = replace(line, marked_text=bare) if bare.strip() else line
        return line

    def _with_neighbour(self, line: Labelled) -> Labelled:
        for other in self._rng.sample(self._neutral, min(8, len(self._neutral))):
            if other.role is line.role and len(line.text + other.text) < PASSAGE_BYTES:
                texts = [line.marked_text, other.marked_text]
                if not line.previous:
                    self._rng.shuffle(texts)
                return replace(line, marked_text=" ".join(texts))
        return line

    def _some_turn(self, line: Labelled) -> str:
        fitting = self._neutral and line.role is Role.CLIENT and len(line.text.split()) > 6
        return self._rng.choice(self._neutral).previous if fitting else ""
