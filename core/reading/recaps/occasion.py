"""What a recap is a record of: a session or a contact, how long, and in what format."""

import re
from collections.abc import Iterator, Mapping, Sequence

import assets
from core.domain.facts import Contact, Found, Setting
from core.domain.recap import Place, Sentence
from core.domain.vocabulary import MISSED
from core.text.english.when import minutes_in

_ASSET = assets.toml("recaps.toml")
_LIKELY = 0.5
# In sentences.
_OPENING = 2


def contact_in(sentences: Sequence[Sentence]) -> Found | None:
    """The call, message or missed session that the recap opens by saying it is of, if any."""
    opening = next((s for s in sentences[:_OPENING] if s.subject is Place.DETAILS), None)
    if opening is None or opening.kinds.get(opening.kind, 0) < _LIKELY:
        return None
    if opening.kind == "contact":
        return Found(Contact(_first_match(_ASSET["contacts"], opening.text)), opening.span)
    return Found(Contact(MISSED), opening.span) if opening.kind == MISSED else None


def occasion_in(sentences: Sequence[Sentence]) -> Iterator[Found]:
    if contact := contact_in(sentences):
        yield contact
    about = [s for s in sentences if s.subject is Place.DETAILS or "setting" in s.kinds]
    words = " ".join(s.text for s in about if contact or s.kind != "contact")
    setting = Setting(minutes_in(words), "" if contact else _first_match(_ASSET["formats"], words))
    if setting != Setting():
        yield Found(setting, about[0].span)


def is_by_phone(words: str) -> bool:
    return _first_match(_ASSET["formats"], words) == "by phone"


def _first_match(patterns: Mapping[str, str], words: str) -> str:
    return next((key for key, form in patterns.items() if re.search(form, words, re.I)), "")
