"""Screens a session: the detectors, the risk readers and the recap's sorter, taken together."""

from collections.abc import Sequence
from dataclasses import replace

from core.domain.recap import Sentence
from core.domain.turns import Turn
from core.domain.vocabulary import Coverage
from core.reading.detectors.detecting import detect
from core.reading.detectors.flags import Screening
from core.reading.recaps.flags import item_nine_flags, pointed, with_recap
from core.reading.recaps.sorting import sort_recaps
from core.reading.risk.flags import RiskFlag, flags_from, joined
from core.reading.risk.judging import Judged, judge
from core.reading.risk.second_reader import SECOND_READER, doubtful, read_again
from core.reading.risk.windows import windows_of
from core.tasks.toolkit import Toolkit
from models.errors import Cancelled, ModelError


def screen(turns: Sequence[Turn], toolkit: Toolkit) -> tuple[Screening, list[Sentence]]:
    """The encoders' flags, and the sorted sentences of any recap. It never waits for a GGUF."""
    screening = detect(turns, toolkit)
    sentences = sort_recaps(turns, toolkit.classifier("recaps"))
    is_read = screening.coverage is not Coverage.OTHER_LANGUAGE
    judged = judge(windows_of(turns), toolkit) if is_read else []
    screening.risks = _risks(judged, sentences, turns, toolkit)
    screening.awaits_second_reader = bool(doubtful(judged) and toolkit.writer_for(SECOND_READER))
    return with_recap(screening, sentences, toolkit), sentences


def second_reading(turns: Sequence[Turn], toolkit: Toolkit) -> list[RiskFlag]:
    """All the flags of risk, once the second reader has read the doubtful windows."""
    judged = judge(windows_of(turns), toolkit)
    if writer := toolkit.writer_for(SECOND_READER):
        judged = read_again(judged, writer)
    return _risks(judged, sort_recaps(turns, toolkit.classifier("recaps")), turns, toolkit)


def read_twice(screening: Screening, turns: Sequence[Turn], toolkit: Toolkit) -> Screening:
    """The screening with its second reading done, for a caller that has no background."""
    if not screening.awaits_second_reader:
        return screening
    try:
        return replace(screening, risks=second_reading(turns, toolkit), awaits_second_reader=False)
    except Cancelled:
        raise
    except ModelError:
        return screening  # A failed wording model must not cost the encoders' own flags.


def _risks(
    judged: Sequence[Judged], sentences: Sequence[Sentence], turns: Sequence[Turn], toolkit: Toolkit
) -> list[RiskFlag]:
    flagged = (pointed(each, sentences) for each in judged)
    return joined([*flags_from(flagged, turns, toolkit), *item_nine_flags(sentences)], turns)
