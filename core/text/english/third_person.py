"""Turns a client's own words into a line of a note, by rule, where that cannot change them."""

import re

from core.text.english.pronouns import ADVERBS, SELF, THEY, WE, YOU, any_of, turned
from core.text.english.trim import as_sentence, quoted, trim
from core.text.english.words import is_ordinary, words_of

# With any of these, "I" or "they" might be someone else, so the words stay a quotation.
_NOT_PRONOUNS = r"(?-i:\bME\b)|\b(?:bipolar|type|stage|grade|phase) I\b"
_UNSAFE = re.compile(
    rf"[\"“”?]|--|\w- |{any_of((THEY, WE, YOU), 'subject', 'object', 'possessive')}"
    r"|\b(?:said|say|says|saying|goes|told|tell"
    r"|tells|telling|asked|(?:was|is|['’][ms]) like|thought,|thinking,|think,)(?!\w)"
    rf"|{_NOT_PRONOUNS}",
    re.IGNORECASE,
)
_QUOTES_SOMEONE = r"[\"“”?]|\b(?:said|says?|saying|goes|asked|told me|tells me|was like)[,:]"
_HOW_OFTEN = "sometimes|usually|often|normally|mostly"
_OPENS_A_CLAUSE = re.compile(r"(?:I|my|the|there|when|whenever|if|every|since)\b", re.IGNORECASE)
_OPENING = re.compile(
    rf"I(?P<joined>['’](?:m|ve|ll))? (?P<adverbs>(?:(?:{ADVERBS}) )*)"
    r"(?P<verb>[a-z'’]+)(?P<rest>.*)",
    re.IGNORECASE | re.DOTALL,
)
_JOINED = {"m": "is", "ve": "has", "ll": "will"}
_AGREEING = {"am": "is", "have": "has", "haven't": "hasn't", "don't": "doesn't", "do": "does"}
_UNCHANGED = frozenset(
    """was wasn't had hadn't did didn't can can't could couldn't will won't would wouldn't
    should shouldn't might must went felt took made came left lost found kept began
    grew drank ate slept woke gave ran saw spent sat met broke bought fell knew forgot
    became""".split()
)
_REGULAR = frozenset(
    """feel think want need like love hate know work live drink smoke eat sleep wake go get
    take use try worry keep spend stay avoid check find see make start stop tend enjoy
    wish hope believe walk run play cry miss struggle care come look lie sit talk help
    end realize realise notice plan understand watch forget lose leave drive study cook
    call skip panic snap""".split()
)


def as_note(words: str) -> str:
    spoken = trim(words).rstrip(".")
    if _UNSAFE.search(spoken) or not SELF & {*words_of(spoken)} or spoken.count(",") > 2:
        return quoted(as_sentence(spoken))
    # "Sometimes I drink" reads as "I sometimes drink".
    line = _without_subject(re.sub(rf"^({_HOW_OFTEN}),? I ", r"I \1 ", spoken, flags=re.IGNORECASE))
    if line is None and not _OPENS_A_CLAUSE.match(spoken):
        return quoted(as_sentence(spoken))
    line = line or f"Says {spoken[0].lower()}{spoken[1:]}"
    return as_sentence(turned(line, THEY))


def reported(sentence: str) -> str:
    """A first-person sentence as a clause to follow "says that"; empty if that could mislead."""
    words = {*words_of(sentence)}
    if words & {*YOU} or not may_be_turned(sentence):
        return ""
    clause = sentence
    if (first := words_of(sentence)[0]) != "i" and is_ordinary(first):
        clause = sentence[0].lower() + sentence[1:]
    if words & {*THEY}:
        # After "Client reports that", a "they" of the speaker's would read as the client.
        return _about_the_client(clause) if words & SELF and not words & {*WE} else ""
    if words & {*WE} and "i" in words:
        return ""
    for own, other in zip(WE, THEY, strict=True):
        clause = re.sub(rf"\b(?!(?-i:US)\b){own}\b", other, clause, flags=re.IGNORECASE)
    return turned(clause, THEY)


def may_be_turned(sentence: str) -> bool:
    """Whether every "I" in the sentence is the speaker."""
    return not re.search(f"{_QUOTES_SOMEONE}|{_NOT_PRONOUNS}", sentence, re.IGNORECASE)


def _about_the_client(clause: str) -> str:
    """The clause with its speaker named, since it has another "they" in it."""
    before, *parts = re.split(r"\b(?=I\b)", clause)
    predicates = [_without_subject(part) for part in parts]
    if None in predicates:
        return ""
    clause = before + "".join(f"the client {predicate}" for predicate in predicates)
    for own, other in (("me", "the client"), ("my|mine", "the client's"), ("myself", "themselves")):
        clause = re.sub(rf"\b(?:{own})\b", other, clause)
    return clause


def _without_subject(spoken: str) -> str | None:
    if (opening := _OPENING.fullmatch(spoken)) is None:
        return None
    adverbs, verb, rest = opening["adverbs"], opening["verb"], opening["rest"]
    if opening["joined"]:
        return f"{_JOINED[opening['joined'][1:].lower()]} {adverbs}{verb}{rest}"
    adverbs = re.sub(r"^(?:(?:just|really|actually) )+", "", adverbs)
    key = verb.lower().replace("’", "'")
    if key in _UNCHANGED or (key.endswith("ed") and key not in _REGULAR):
        return f"{adverbs}{verb}{rest}"
    # "I go home and drink" would need its second verb to agree as well.
    second_verbs = re.findall(r"(?:\band|\bor|\bbut|\bthen|,) (?:just |then )?([a-z'’]+)", rest)
    if (_REGULAR | _AGREEING.keys()) & {*second_verbs}:
        return None
    if key in _AGREEING:
        return f"{adverbs}{_AGREEING[key]}{rest}"
    return f"{adverbs}{with_s(key)}{rest}" if key in _REGULAR else None


def with_s(verb: str) -> str:
    """The verb as it follows "she", which is also how a noun is made plural."""
    if re.search(r"[^aeiou]y$", verb):
        return f"{verb[:-1]}ies"
    return f"{verb}es" if verb.endswith(("o", "s", "x", "sh", "ch")) else f"{verb}s"
