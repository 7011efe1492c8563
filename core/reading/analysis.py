"""Everything that the models draw from one session's text. Nothing here touches the vault."""

from collections.abc import Sequence
from dataclasses import dataclass

from core.domain.recap import Sentence
from core.domain.turns import Turn
from core.domain.vocabulary import Coverage
from core.reading.detectors.flags import DistortionFlag, Screening
from core.reading.recaps.statements import statements_from
from core.reading.screening import screen
from core.reading.statements import Statement, embedded, record
from core.tasks.toolkit import Toolkit
from models.values import Embedder

_SAME_THOUGHT = 0.55


@dataclass(frozen=True)
class Analysis:
    """What the models found in one session: its flags, statements and sorted recap sentences.

    `thoughts` numbers each distortion flag; repeats of one thought share a number.
    """

    screening: Screening
    thoughts: list[int]
    statements: list[Statement]
    sentences: list[Sentence]


def analyse(turns: Sequence[Turn], toolkit: Toolkit) -> Analysis:
    """Screens a session's turns, sorts its recap, and cuts its text into statements."""
    (screening, sentences), embedder = screen(turns, toolkit), toolkit.embedder()
    spoken = [] if screening.coverage is Coverage.OTHER_LANGUAGE else record(turns, toolkit)
    statements = [*spoken, *embedded(list(statements_from(sentences)), embedder)]
    statements.sort(key=lambda statement: (statement.span.turn, statement.span.start))
    return Analysis(screening, _thoughts(screening.distortions, embedder), statements, sentences)


def _thoughts(flags: Sequence[DistortionFlag], embedder: Embedder) -> list[int]:
    vectors = embedder.embed([flag.span.quote for flag in flags])
    numbers: list[int] = []
    for index, flag in enumerate(flags):
        same = (
            first
            for first in dict.fromkeys(numbers)
            if flags[first].type == flag.type and vectors[first] @ vectors[index] >= _SAME_THOUGHT
        )
        numbers.append(next(same, index))
    return numbers
