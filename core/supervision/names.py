"""Finds names and other identifiers in a session, and replaces them."""

import re
from collections.abc import Callable, Iterable, Sequence

from core.chart.clients import Details
from core.domain.instruments import INSTRUMENTS
from core.domain.turns import Turn
from core.domain.vocabulary import Role
from core.text.english.shorthand import risk_spelled_out
from core.text.english.words import is_ordinary

_WORD = re.compile(r"[^\W\d_]{2,}(?:['’](?=[A-Z])[^\W\d_]+)?")
_STARTS_A_SENTENCE = re.compile(r"(?:^|[.?!:…\n\"“(]|--)[\s\"”’)]*$")
_AFTER_A_TITLE = re.compile(r"\b(?:Dr|Mr|Mrs|Ms|Mx|Prof|St)\. ?$")
_BEFORE_A_PRONOUN = re.compile(r" (?:I|you|we|they|he|she|it|that|this|the|so)\b")
# "Will phone her Thurs" has lost its "I". After a man called Will, the verb would end in s or ed.
_A_PROMISE = re.compile(
    r"Will (?:be|ask|bring|call|check|contact|continue|discuss|do|email|follow|keep|phone|refer"
    r"|review|ring|see|send|speak|start|text|try|write)\b"
)
# Names that are everyday words too.
_EITHER = frozenset(
    """will mark bill hope joy dawn amber rose grace faith may june april sue pat rob jack frank
    ray summer holly ivy lily daisy ruby penny chase hunter drew grant miles carol art gene guy
    matt nick max earl dean lance cliff heather hazel crystal sky autumn brown green white black
    young hill smith baker cook king wood stone price""".split()
)
_CONTACTS = re.compile(
    r"[\w.+-]+@[\w-]+(?:\.[\w-]+)+|(?:https?://|www\.)\S+|\+?\d[\d ()./-]{5,}\d"
    r"|\b[A-Z]{1,2}\d[A-Z\d]? ?\d[A-Z]{2}\b"
)
_NOT_NAMES = frozenset(
    """monday tuesday wednesday thursday friday saturday sunday january february march september
    october november december july christmas ok okay cbt gp dr mr mrs ms mum mom dad god english
    tv name tue tues wed weds thu thur thurs fri nye xmas""".split()
)
_TITLES = frozenset("dr mr mrs ms mx miss prof professor".split())
_SCALES = frozenset(each.name.partition("-")[0] for each in INSTRUMENTS.values())
_BEFORE_A_SCORE = re.compile(r"[ :=]+\d{1,3}(?:[.,;)/]|$)", re.MULTILINE)
_BEFORE_A_DOSE = re.compile(r" ?\d[\d.]* ?(?:mg|mcg)\b")


def identifiers(turns: Sequence[Turn], client: Details) -> list[str]:
    """The names, contact details and record number that appear in the turns.

    It finds too many rather than too few: the clinician sees the list, and can change it.
    """
    text = "\n".join(turn.text for turn in turns)
    people = " ".join([client.name, client.doctor, client.emergency_contact])
    known = [word for word in _WORD.findall(people) if not word.islower() or word in client.name]
    speakers = (
        turn.speaker for turn in turns if turn.speaker.casefold() not in (*Role, "counsellor")
    )
    known += [word for speaker in dict.fromkeys(speakers) for word in _WORD.findall(speaker)]
    own_names = _WORD.findall(client.name)
    initials = "".join(word[0] for word in own_names).upper()
    known += [
        match[0]
        for match in _WORD.finditer(text)
        if match[0] == initials or (_may_be_a_name(match) and not _is_clinical(match))
    ]
    found = [*_CONTACTS.findall(text), client.record_number, *known]
    found = [each for each in found if each.casefold() not in _NOT_NAMES or each in own_names]
    # "WILL" does not stand for "Will", as it would for any other name.
    distinct = {each if each.casefold() in _EITHER else each.casefold(): each for each in found}
    return [each for each in distinct.values() if each and _pattern([each]).search(text)]


def _may_be_a_name(match: re.Match[str]) -> bool:
    word, before = match[0], match.string[max(match.start() - 8, 0) : match.start()]
    if word[0].islower():
        return False
    if _A_PROMISE.match(match.string, match.start()) and _STARTS_A_SENTENCE.search(before):
        return False
    if _AFTER_A_TITLE.search(before) or not _STARTS_A_SENTENCE.search(before):
        return True
    if word.casefold() in _EITHER:
        return not _BEFORE_A_PRONOUN.match(match.string, match.end())
    return not is_ordinary(word)


def _is_clinical(match: re.Match[str]) -> bool:
    """Whether it is shorthand, a questionnaire or a drug: "denies [Name 3]" could not be judged."""
    word = match[0]
    is_scored = (
        word.isupper() and len(word) > 3 and _BEFORE_A_SCORE.match(match.string, match.end())
    )
    if is_scored or word in _SCALES or _BEFORE_A_DOSE.match(match.string, match.end()):
        return True
    # "Max" and "Min" are shorthand too, but are likelier to be people.
    is_cut_short = word.isupper() or not re.search("[aeiouy]", word.casefold())
    return is_cut_short and word.casefold() not in _EITHER and risk_spelled_out(word) != word


def replacer(hidden: Sequence[str]) -> Callable[[str], str]:
    """A function that replaces each hidden identifier in a text by "[Name n]".

    Each identifier keeps one number throughout, so that a reader can still follow who is who.
    """
    listed = list(dict.fromkeys(each.strip().casefold() for each in hidden if each.strip()))
    pattern = _pattern(each.strip() for each in hidden if each.strip())

    def stand_in(match: re.Match[str]) -> str:
        word = match[0].casefold()
        return f"[Name {listed.index(word) + 1}]" if word in listed else "[Name]"

    return lambda text: pattern.sub(stand_in, text) if listed else text


def replaced(turns: Sequence[Turn], hidden: Sequence[str]) -> list[Turn]:
    """The turns with each hidden identifier replaced, and each speaker by their role."""
    hide = replacer(hidden)
    return [Turn(str(turn.role).capitalize(), turn.role, hide(turn.text)) for turn in turns]


def is_same_person(one: str, other: str) -> bool:
    """Whether two names are the same but for titles, punctuation, letter case and order."""
    ours, theirs = ({*re.findall(r"\w+", name.casefold())} - _TITLES for name in (one, other))
    return bool(ours) and ours == theirs


def _pattern(words: Iterable[str]) -> re.Pattern[str]:
    return re.compile("|".join(map(_spelling, sorted(words, key=len, reverse=True))))


def _spelling(word: str) -> str:
    """A regular expression that matches the identifier as a whole word.

    It matches in any letter case, unless that would catch every "will" along with Will.
    """
    if word[0] >= "\u2e80":
        return re.escape(word)  # These scripts put no spaces between words.
    everyday = word[0].isupper() and word.casefold() in _EITHER
    return rf"(?<![^\W_])(?{'' if everyday else 'i'}:{re.escape(word)})(?![^\W_])"
