"""Everything that the models draw from one session's text. Nothing here touches the vault."""

from collections.abc import Sequence
from dataclasses import dataclass

from core.detectors.flags import DistortionFlag, Screening
from core.detectors.screen import screen
from core.detectors.second_opinion import SECOND_OPINION, with_second_opinion
from core.memory.recording import Statement, record
from core.toolkit import Toolkit
from core.transcripts.turns import Turn
from core.vocabulary import Coverage
from models.errors import Cancelled, ModelError
from models.values import Embedder

_SAME_THOUGHT = 0.55


@dataclass(frozen=True)
class Analysis:
    """`thoughts` numbers each distortion flag; repeats of one thought share a number."""

    screening: Screening
    thoughts: list[int]
    statements: list[Statement]


def analyse(turns: Sequence[Turn], toolkit: Toolkit) -> Analysis:
    screening = screen_fully(turns, toolkit)
    statements = [] if screening.coverage is Coverage.OTHER_LANGUAGE else record(turns, toolkit)
    return Analysis(screening, _thoughts(screening.distortions, toolkit.embedder()), statements)


def screen_fully(turns: Sequence[Turn], toolkit: Toolkit) -> Screening:
    screening = screen(turns, toolkit.classifier("detectors"))
    try:
        writer = toolkit.writer_for(SECOND_OPINION)
        return with_second_opinion(screening, writer) if writer else screening
    except Cancelled:
        raise
    except ModelError:
        return screening  # A failed wording model must not cost the detectors' own flags.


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
