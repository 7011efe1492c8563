"""Recommends a school from a case, with the evidence. The clinician decides."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

from core.domain.vocabulary import CASE_CONTEXT, INDICATIONS, SCHOOLS
from core.reading.passages import windows
from core.tasks.toolkit import Toolkit
from core.text.english.sentences import sentences
from core.text.english.trim import shorten
from models.values import Classifier, Passage, Prompt, Writer

ROUTING = "routing"
TOO_LITTLE = "There is too little here to recommend a school."
_CLEAR = 0.5
_FEWEST_WORDS = 6
_PART_BYTES = 480
_MOST_REASONS = 2
_MOST_WORDS_FOR_A_MODEL = 600
_INSTRUCTION = (
    "Choose a school of therapy. SFBT: a bounded, current problem with a goal and resources. CBT: "
    "distorted thinking or beliefs that keep symptoms or avoidance going. MBCT: rumination, "
    "recurring depression, or a struggle with what cannot be changed. Answer with the name alone."
)
_EXAMPLES = (
    ("Sure that colleagues think she is stupid, so she avoids every meeting.", "CBT"),
    ("Well now after a third depression, but broods for hours and fears another.", "MBCT"),
    ("Copes well, and wants a fairer way to share the chores with his new flatmate.", "SFBT"),
)


@dataclass(frozen=True)
class Reason:
    """A quote from the case that indicates a school. `text` indexes the texts that were given."""

    school: str
    indication: str
    quote: str
    text: int


@dataclass(frozen=True)
class Recommendation:
    """The school recommended, with every school's score and the reasons.

    The school is None when there is too little to go on.
    """

    school: str | None
    scores: dict[str, float]
    reasons: list[Reason]


def recommend_with(toolkit: Toolkit, texts: Sequence[str]) -> Recommendation:
    return recommend(texts, toolkit.classifier("paperwork"), toolkit.writer_for(ROUTING))


def recommend(
    texts: Sequence[str], classifier: Classifier, writer: Writer | None = None
) -> Recommendation:
    pieces = [
        (number, text[start:end])
        for number, text in enumerate(texts)
        for sentence in sentences(text)
        for start, end in windows(text, *sentence)
    ]
    parts = _gathered([piece for _, piece in pieces])
    read = classifier.classify(
        [Passage(CASE_CONTEXT, t) for t in (*(p for _, p in pieces), *parts)]
    )
    found = []
    for (number, piece), scores in zip(pieces, read, strict=False):
        odds = scores.labels["indication"]
        key = max(INDICATIONS, key=odds.__getitem__)
        if scores.english and 1 - odds["none"] >= _CLEAR:
            found.append((odds[key], Reason(*INDICATIONS[key], piece, number)))
    if not found or len(" ".join(texts).split()) < _FEWEST_WORDS:
        return Recommendation(None, dict.fromkeys(SCHOOLS, 0), [])
    wholes = [scores.labels["school"] for scores in read[len(pieces) :]]
    totals = {
        school: round(fmean([whole[school] for whole in wholes], [len(part) for part in parts]), 3)
        for school in SCHOOLS
    }
    if writer:
        case = shorten(" ".join(parts), _MOST_WORDS_FOR_A_MODEL)
        vote = writer.choose(Prompt(_INSTRUCTION, _EXAMPLES, case), SCHOOLS)
        totals = {school: round((p + vote[school]) / 2, 3) for school, p in totals.items()}
    ranked = sorted(SCHOOLS, key=lambda school: -totals[school])
    surest = [reason for _, reason in sorted(found, key=lambda pair: -pair[0])]
    reasons = [r for s in ranked for r in [r for r in surest if r.school == s][:_MOST_REASONS]]
    return Recommendation(ranked[0], totals, reasons)


def _gathered(pieces: Sequence[str]) -> list[str]:
    """The case in as few parts as the encoder is sure to read whole."""
    parts: list[str] = []
    for piece in pieces:
        if parts and len(f"{parts[-1]} {piece}".encode()) <= _PART_BYTES:
            parts[-1] += f" {piece}"
        else:
            parts.append(piece)
    return parts
