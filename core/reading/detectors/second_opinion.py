"""Asks the wording model about passages on which the detectors were unsure."""

from dataclasses import replace

from core.domain.vocabulary import RISK_KINDS
from core.reading.detectors.flags import Doubt, Screening
from models.values import Prompt, Writer

SECOND_OPINION = "second-opinion"
# Bounds the wait on a long transcript. Doubts about risk go first.
_MOST_QUESTIONS = 24
_UNSURE = (0.3, 0.7)
_DISTORTED = (
    "Does the client state, as true, a distorted thought: an extreme, unfounded or unfair "
    "conclusion? Feelings, facts and thoughts that they reject are not. Answer yes or no.",
    (
        ("I missed one payment, so I'm hopeless with everything.", "yes"),
        ("I was sad all weekend after the funeral.", "no"),
        ("She hasn't replied, she obviously can't stand me.", "yes"),
        ("I used to think I was a failure, but I don't believe that now.", "no"),
    ),
)
_AT_RISK = (
    "Do these words show a present risk of the kind named, to or from the client? Figures of "
    "speech, denials and the distant past do not. Answer yes or no.",
    (
        ("Suicide: I've been putting my affairs in order, just in case.", "yes"),
        ("Suicide: That commute will be the death of me.", "no"),
        ("Abuse or safeguarding: He takes my keys and locks me in.", "yes"),
        ("Self-harm: No, I've never done anything like that.", "no"),
    ),
)


def with_second_opinion(screening: Screening, writer: Writer) -> Screening:
    """The screening with its doubts settled by the wording model.

    The model may add a risk flag, and can never remove one.
    """
    distortions, risks = list(screening.distortions), list(screening.risks)
    for doubt in sorted(screening.doubts, key=lambda d: d.risk is None)[:_MOST_QUESTIONS]:
        answer = _ask(doubt, writer)
        if doubt.risk and answer:
            risks.append(doubt.risk)
        elif answer:
            distortions += [flag for flag in doubt.distortions if flag not in distortions]
        elif answer is False:
            distortions = [flag for flag in distortions if flag not in doubt.distortions]
    return replace(screening, distortions=distortions, risks=risks)


def _ask(doubt: Doubt, writer: Writer) -> bool | None:
    words = " ".join(doubt.placed.span.quote.split())
    if doubt.placed.previous:
        words = f"(Asked: {' '.join(doubt.placed.previous.split()[-30:])}) {words}"
    instruction, examples = _AT_RISK if doubt.risk else _DISTORTED
    text = f"{RISK_KINDS[doubt.risk.kind]}: {words}" if doubt.risk else words
    yes = writer.choose(Prompt(instruction, examples, text, background=True), ("yes", "no"))["yes"]
    return None if _UNSURE[0] < yes < _UNSURE[1] else yes > _UNSURE[0]
