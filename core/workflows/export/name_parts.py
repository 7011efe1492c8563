"""The parts of a name that was typed as one line, where its form shows them."""

import regex  # type: ignore[import-untyped]

_ASIDE = regex.compile(r"\([^()]*\)")
_NO_NAME = r"(?i:mrs?|ms|mx|miss|dr|prof|rev|sir|jr|sr|ii|iii|client|patient)\b"
_WORD = rf"(?!{_NO_NAME})\p{{Latin}}[\p{{Latin}}\p{{M}}'’-]+"
_WORDS = rf"{_WORD}(?: {_WORD})*"
_FORMS = regex.compile(
    rf"(?P<given>{_WORD}) (?P<family>{_WORD})|(?P<family>{_WORDS}), (?P<given>{_WORDS})"
)


def given_and_family(name: str) -> tuple[list[str], str] | None:
    """The parts of "Given Family" or "Family, Given", in Latin letters.

    Any other would be a guess: a middle word may belong to either part, and many scripts put the
    family first.
    """
    found = _FORMS.fullmatch(" ".join(_ASIDE.sub("", name).split()))
    return (found["given"].split(), found["family"]) if found else None
