"""The personal pronouns, and the turning of "I" into another person."""

import re
from collections.abc import Iterable
from typing import NamedTuple


class Person(NamedTuple):
    subject: str
    object: str
    possessive: str
    standing_alone: str
    reflexive: str


FIRST = Person("i", "me", "my", "mine", "myself")
WE = Person("we", "us", "our", "ours", "ourselves")
YOU = Person("you", "you", "your", "yours", "yourself")
HE = Person("he", "him", "his", "his", "himself")
SHE = Person("she", "her", "her", "hers", "herself")
THEY = Person("they", "them", "their", "theirs", "themselves")
THIRD_PERSONS = (HE, SHE, THEY)

SELF = frozenset(FIRST)
OTHER_PEOPLE = frozenset(
    form for person in (WE, YOU, *THIRD_PERSONS) for form in person if form != person.reflexive
)
# These may stand between a subject and its verb.
ADVERBS = (
    "just|really|also|always|never|usually|sometimes|often|still|only|even|actually|definitely"
    "|probably|normally|mostly|rarely|kind of|sort of|pretty much|barely|hardly|already|finally"
)
_ARE = {YOU: "you’re", THEY: "they are"}


def any_of(persons: Iterable[Person], *forms: str) -> str:
    """A regular expression for these forms of these persons' pronouns, as whole words."""
    words = dict.fromkeys(getattr(person, form) for person in persons for form in forms)
    return rf"\b(?:{'|'.join(words)})\b"


def turned(text: str, person: Person) -> str:
    """The text with the speaker as YOU or THEY, and with the verb "to be" made to agree."""
    changes = (
        (r"\bI['’]m\b", _ARE[person]),
        (rf"\bI ((?:(?:{ADVERBS}) )*)am\b", rf"{person.subject} \1are"),
        (
            rf"\bI ((?:(?:{ADVERBS}|\w+ly|then|too|myself) )*)was(n['’]t)?\b",
            rf"{person.subject} \1were\2",
        ),
        (r"\bam I\b", f"are {person.subject}"),
        # In capitals, ME is an illness.
        *((rf"\b(?!(?-i:ME)\b){own}\b", other) for own, other in zip(FIRST, person, strict=True)),
    )
    for pattern, replacement in changes:
        text = re.sub(pattern, replacement, text, flags=re.IGNORECASE)
    return text
