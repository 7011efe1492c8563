"""What a sorted recap adds to the detectors' flags: more risks, and exact words for thoughts."""

from collections.abc import Sequence
from dataclasses import replace

from core.domain.recap import Place, Sentence
from core.domain.vocabulary import Level
from core.reading.detectors.distortions import distortions_in
from core.reading.detectors.flags import DistortionFlag, Screening
from core.reading.risk.flags import RiskFlag
from core.tasks.toolkit import Toolkit
from core.text.english.numbers import number_from
from core.text.english.risk_words import names_risk

_SURE_OF_A_DISTORTION = 0.5
_MAY_HOLD_A_THOUGHT = {"thought", "rule", "core"}


def with_recap(screening: Screening, sentences: Sequence[Sentence], toolkit: Toolkit) -> Screening:
    """The screening, revised by the recap's sorted sentences."""
    read = [sentence for sentence in sentences if sentence.kinds]
    own_turns = {sentence.span.turn for sentence in read}
    asked = [s.span for s in read if s.subject is Place.RISK and names_risk(s.text)]
    return replace(
        screening,
        distortions=_distortions(screening.distortions, read, toolkit),
        techniques=[flag for flag in screening.techniques if flag.span.turn not in own_turns],
        risk_questions=asked or screening.risk_questions,
    )


def risks_in(sentence: Sentence) -> list[RiskFlag]:
    """The sorter's own flags. It reads one sentence at a time, so it can raise only a check.

    An answer to the PHQ-9's item 9 is a fact, and no reading.
    """
    is_past = sentence.kind == "past_risk"
    flags = [RiskFlag((sentence.span,), kind, is_past, Level.CHECK) for kind in sentence.risks]
    if any(number_from(mark.text) for mark in sentence.marked("item9")):
        return [RiskFlag((sentence.span,), "suicide"), *(replace(f, past=False) for f in flags)]
    return flags


def _distortions(
    flags: Sequence[DistortionFlag], sentences: Sequence[Sentence], toolkit: Toolkit
) -> list[DistortionFlag]:
    """The distortion flags, with each thought that the recap marks given its type alone.

    Elsewhere in the recap, a detector's flag stands only where a thought could be.
    """
    thoughts = [mark.span for sentence in sentences for mark in sentence.thoughts]

    def stands(flag: DistortionFlag) -> bool:
        touched = [sentence for sentence in sentences if sentence.span.overlaps(flag.span)]
        return not touched or (
            not any(sentence.marked("thought", "balanced") for sentence in touched)
            and any(
                sentence.kinds.keys() & _MAY_HOLD_A_THOUGHT
                or (sentence.subject is Place.REPORT and flag.confidence >= _SURE_OF_A_DISTORTION)
                for sentence in touched
            )
        )

    found = [*distortions_in(thoughts, toolkit), *filter(stands, flags)]
    return sorted(found, key=lambda flag: (flag.span.turn, flag.span.start))
