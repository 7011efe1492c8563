"""What a sorted recap adds to the detectors' flags: more risks, and exact words for thoughts."""

from collections.abc import Sequence
from dataclasses import replace

from core.domain.recap import Place, Sentence
from core.reading.detectors.flags import DistortionFlag, RiskFlag, Screening
from core.reading.detectors.screen import distortions_in
from core.text.english.numbers import number_from
from core.text.english.risk_words import names_risk
from models.values import Classifier

_SURE_OF_A_DISTORTION = 0.5
_MAY_HOLD_A_THOUGHT = {"thought", "rule", "core"}


def with_recap(
    screening: Screening, sentences: Sequence[Sentence], detector: Classifier
) -> Screening:
    """The screening, revised by the recap's sorted sentences. No flag of risk is taken away."""
    read = [sentence for sentence in sentences if sentence.kinds]
    own_turns = {sentence.span.turn for sentence in read}
    own_risks = [flag for sentence in sentences for flag in risks_in(sentence)]
    others = [
        flag
        for flag in screening.risks
        if not any(
            (own.kind, own.past) == (flag.kind, flag.past) and own.span.overlaps(flag.span)
            for own in own_risks
        )
    ]
    asked = [s.span for s in read if s.subject is Place.RISK and names_risk(s.text)]
    return replace(
        screening,
        risks=sorted([*own_risks, *others], key=lambda flag: (flag.span.turn, flag.span.start)),
        distortions=_distortions(screening.distortions, read, detector),
        techniques=[flag for flag in screening.techniques if flag.span.turn not in own_turns],
        risk_questions=asked or screening.risk_questions,
    )


def risks_in(sentence: Sentence) -> list[RiskFlag]:
    kinds = list(sentence.risks)
    if any(number_from(mark.text) for mark in sentence.marked("item9")):
        return [RiskFlag(sentence.span, kind, False) for kind in dict.fromkeys(["suicide", *kinds])]
    return [RiskFlag(sentence.span, kind, sentence.kind == "past_risk") for kind in kinds]


def _distortions(
    flags: Sequence[DistortionFlag], sentences: Sequence[Sentence], detector: Classifier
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

    found = [*distortions_in(thoughts, detector), *filter(stands, flags)]
    return sorted(found, key=lambda flag: (flag.span.turn, flag.span.start))
