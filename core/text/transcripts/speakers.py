"""Tells a speaker's label from a note's heading and from a colon inside speech."""

import re
from collections.abc import Collection

import assets
from core.domain.vocabulary import Role
from core.text.recaps.labels import label_named

WORDS = assets.toml("transcripts.toml")
_ROLE_WORDS = {word: role for role in (Role.THERAPIST, Role.CLIENT) for word in WORDS[role].split()}
_DETAILS, _EVERYDAY, _PRONOUNS = (
    frozenset(WORDS[key].split()) for key in ("details", "everyday", "pronouns")
)
_HEADINGS = _DETAILS | {*WORDS["headings"].split()}
_DIRECTION = re.compile(WORDS["directions"], re.IGNORECASE)
_NOTE_INITIALS = ({"s", "o"}, {"d", "a", "p"}, {"b", "i", "r"})
_BRACKETED = re.compile(r"\([^()]*\)")
# Teams and Otter use these for everyone whom they could not tell apart.
NOBODY_IN_PARTICULAR = ("", "unknown speaker", "unknown")


def role_of(label: str, labels: Collection[str]) -> Role | None:
    """The role that a speaker's label states, if any.

    `labels` are all the labels in the text, in lower case.
    """
    key = label.casefold()
    if key in WORDS["initials"]:
        return Role(WORDS["initials"][key]) if "t" in labels else None
    parts = (re.sub(r"[\d .]+$", "", part).strip() for part in re.split(r"[()]", key))
    return next((_ROLE_WORDS[part] for part in parts if part in _ROLE_WORDS), None)


def roles_of(labels: Collection[str]) -> dict[str, Role | None]:
    """The role of each label, given in lower case.

    Of several clients, none has a role until the user says whose chart this is.
    """
    roles = {label: role_of(label, labels) for label in labels}
    clients = [label for label, role in roles.items() if role is Role.CLIENT]
    plain = {*_ROLE_WORDS, *WORDS["initials"]}
    people = {frozenset(_tokens(label) - plain) for label in clients}
    are_several = len(people) > 2 or (len(people) == 2 and all(people)) or _are_numbered(clients)
    return roles | dict.fromkeys(clients if are_several else ())


def _are_numbered(clients: list[str]) -> bool:
    return len(clients) > 1 and any(re.search(r"\d|partner|spouse", label) for label in clients)


def is_detail(label: str) -> bool:
    """Whether the label is a detail from above a session, such as "Date" or "Session number"."""
    return bool(_DETAILS & _tokens(label))


def is_heading(label: str, labels: Collection[str] = ()) -> bool:
    if len(label) == 1:
        is_note = any(all(each in labels for each in initials) for initials in _NOTE_INITIALS)
        return is_note and "t" not in labels
    return bool(_HEADINGS & _tokens(_BRACKETED.sub("", label)) or label_named(label))


def is_direction(words: str) -> bool:
    """Whether words in brackets say how something was said, as "laughs" does."""
    return _DIRECTION.fullmatch(words) is not None and not words.istitle()


def could_be_a_name(label: str) -> bool:
    name = _BRACKETED.sub("", label).strip()
    is_plain = 0 < len(name.split()) <= 5 and not _EVERYDAY & _tokens(name)
    return is_plain or name.casefold() in _PRONOUNS


def _tokens(label: str) -> set[str]:
    words = re.split(r"[\s/()|&,]+", label.casefold().replace("’", "'"))
    return {word.strip(".#") for word in words} - {""}
