"""Reads what each of a therapist's sentences asks, and in what manner."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from core.domain.interviewing import ASKING, GROUP_OF
from core.reading.passages import windows
from core.text.english.risk_words import asks_plainly
from core.text.english.sentences import sentences
from models.values import Classifier, Passage

_SURE = 0.3
# These may be put as statements.
_NEED_NOT_ASK = {
    *("greet", "confidentiality", "agenda", "formulation", "model", "notice", "allow"),
    *("defusion", "miracle", "task_offer", "safety_plan", "goodbye", "permission", "more"),
    *("restrict_means", "liaison"),
}
_LEADING = re.compile(r"\byou(?:['’]re not|[ \w]{0,6}n['’]t)\b.*, \w+ you\?", re.IGNORECASE)


@dataclass(frozen=True)
class Sentence:
    """One of a therapist's sentences, with the question that it asks and its manner.

    `question` is "none" if nothing is asked, and "other" if no known question is.
    """

    text: str
    question: str
    sureness: float
    manner: str
    english: bool
    questions: dict[str, float]
    manners: dict[str, float]

    @property
    def asks(self) -> bool:
        return "?" in self.text or self.manner in ASKING


def read_sentences(turns: Sequence[str], classifier: Classifier) -> list[list[Sentence]]:
    parts = [
        [text[a:b] for start, end in sentences(text) for a, b in windows(text, start, end)]
        for text in turns
    ]
    scores = iter(classifier.classify([Passage("", part) for each in parts for part in each]))
    return [
        [
            _sentence(text, read.labels["question"], read.labels["manner"], read.english)
            for text, read in zip(each, scores, strict=False)
        ]
        for each in parts
    ]


def _sentence(
    text: str, questions: dict[str, float], manners: dict[str, float], english: bool
) -> Sentence:
    manner = max(manners, key=manners.__getitem__)
    question = max(questions, key=questions.__getitem__)
    sureness, asks = questions[question], "?" in text or manner in ASKING
    plain = "?" in text and not _LEADING.search(text) and question != "family_history"
    plain = plain and (GROUP_OF[question] != "risk" or question == "risk_vague")
    if plain and asks_plainly("suicide", text):
        question, sureness = "suicide", 1
    elif plain and asks_plainly("self_harm", text):
        question, sureness = "self_harm", 1
    elif not asks and (question not in _NEED_NOT_ASK or sureness < _SURE):
        question = "none"
    elif manner in ASKING and (question == "none" or sureness < _SURE):
        question = "other"
    return Sentence(text, question, sureness, manner, english, questions, manners)
