"""Decides whether a written line is supported by the turns that it cites.

A few rules catch what can be told from the words alone. A tuned entailment model reads the rest.
"""

import re
from collections.abc import Sequence
from enum import StrEnum

from core.domain.turns import Turn
from core.domain.vocabulary import Role
from core.text.english.negation import denials
from core.text.english.numbers import NUMBER, amounts_implied, amounts_in
from core.text.english.people import people_in
from core.text.english.stemming import stems
from core.text.english.words import keywords, names, words_of
from models.values import Classifier, Passage

SUPPORT = "support"
SPEAKERS = {Role.CLIENT: "Client", Role.THERAPIST: "Therapist", Role.RECAP: "Note"}
# A true line that is refused costs only a quotation, so the bar is high.
_SURE = 0.8
_OF_ANY_NOTE = ("client", "therapist", "reports", "reported")
_COUNTED_TIME = re.compile(
    rf"(?:{NUMBER})(?: \w+){{0,3}}[ -](?:day|daily|night|week|month|year)(?!s?[ -]old)",
    re.IGNORECASE,
)
_ANY_TIME = re.compile(
    r"day|daily|morning|evening|night|week|month|year|\b(?:wk|mo|mth|yr)|/(?:7|52|12)",
    re.IGNORECASE,
)
_SUBJECT = re.compile(r"(?:The )?(client|therapist) ", re.IGNORECASE)


class Fault(StrEnum):
    NAME = "name"
    NUMBER = "number"
    NEGATION = "negation"
    SPEAKER = "speaker"
    MEANING = "meaning"


def spoken(cited: Sequence[Turn]) -> str:
    """The turns on one line, as the checker and the wording model read them."""
    return " ".join(f"{SPEAKERS[t.role]}: {' '.join(t.text.split())}" for t in cited if t.role)


def fault_in(line: str, cited: Sequence[Turn], checker: Classifier) -> Fault | None:
    """Why the turns do not support the line; None if they do."""
    if fault := broken_rule(line, cited):
        return fault
    [scores] = checker.classify([Passage(spoken(cited), line)])
    return None if scores.labels["supported"]["yes"] >= _SURE else Fault.MEANING


def broken_rule(line: str, cited: Sequence[Turn]) -> Fault | None:
    said = " ".join(turn.text for turn in cited)
    roles = {turn.role for turn in cited}
    if _adds_a_name(line, said) or people_in(line) - people_in(said):
        return Fault.NAME
    if amounts_in(line) - amounts_implied(said) or _adds_a_unit(line, said):
        return Fault.NUMBER
    if _drops_a_negation(line, said):
        return Fault.NEGATION
    subject = _SUBJECT.match(line)
    if subject and roles.isdisjoint((Role(subject[1].lower()), Role.RECAP)):
        return Fault.SPEAKER
    return None


def _adds_a_name(line: str, said: str) -> bool:
    """A name may be spelled out from its start, as "Tues" becomes "Tuesday"."""
    known = [word for word in words_of(f"{said} client therapist") if len(word) > 1]
    return any(
        not any(name == word or (len(word) > 2 and name.startswith(word)) for word in known)
        for name in names(line)
    )


def _adds_a_unit(line: str, said: str) -> bool:
    """Whether a number has gained a length of time or a rate, where none was spoken of."""
    return bool(_COUNTED_TIME.search(line)) and not _ANY_TIME.search(said)


def _drops_a_negation(line: str, said: str) -> bool:
    """Whether the line only repeats words that were said, but not the "not" that went with one."""
    written, heard = words_of(line), words_of(said)
    told = {*stems([word for word in keywords(line) if word not in _OF_ANY_NOTE])}
    if denials(written) or not told <= {*stems(heard)}:
        return False
    denied = [denial.head for denial in denials(heard) if heard.count(denial.head) == 1]
    return not told.isdisjoint(stems(denied))
