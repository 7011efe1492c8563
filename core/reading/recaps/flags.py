"""What a sorted recap adds to the detectors' flags: more risks, and exact words for thoughts."""

from collections.abc import Sequence
from dataclasses import replace

from core.domain.recap import PRESENT_RISK, Place, Sentence
from core.reading.detectors.distortions import distortions_in
from core.reading.detectors.flags import DistortionFlag, Screening
from core.reading.risk.flags import RiskFlag
from core.reading.risk.judging import Judged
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


def item_nine_flags(sentences: Sequence[Sentence]) -> list[RiskFlag]:
    """An alert for each answer above zero to PHQ-9 item 9, whatever the encoder made of it."""
    return [RiskFlag((each.span,), "suicide") for each in sentences if _has_item_nine(each)]


def pointed(judged: Judged, sentences: Sequence[Sentence]) -> Judged:
    """The judgement, told by the sentences that the sorter puts under risk, if there are any.

    The encoder knows better whether a recap holds a risk, and the sorter where it stands.
    """
    if not (judged.level or judged.past_kinds):
        return judged
    present = [s.span for s in sentences if s.kind in PRESENT_RISK or _has_item_nine(s)]
    past = [s.span for s in sentences if s.kind == "past_risk"] if judged.past_kinds else []
    lines = [n for n in judged.window.lines if any(map(n.span.overlaps, (*present, *past)))]
    is_told = any(n.span.overlaps(s) for n in lines for s in (present if judged.level else past))
    return replace(judged, telling=tuple(lines)) if is_told else judged


def _has_item_nine(sentence: Sentence) -> bool:
    return any(number_from(mark.text) for mark in sentence.marked("item9"))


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
