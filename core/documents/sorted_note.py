"""Puts every sentence of a recap under one heading of a note, in the clinician's own words."""

from collections import Counter, defaultdict
from dataclasses import replace

from core.documents.templates import groups_of
from core.documents.written import Written
from core.domain.document import Entry, Heading, Template
from core.domain.recap import DISCLOSURE, Place, Sentence

# Where a sentence goes if the template has no heading for its own place.
_NEXT_BEST = {
    Place.DETAILS: Place.OBSERVED,
    Place.RESULT: Place.DONE,
    Place.DONE: Place.OBSERVED,
    Place.RESPONSE: Place.ASSESSMENT,
    Place.ASSESSMENT: Place.IMPRESSION,
}


def sorted_entries(template: Template, written: Written) -> dict[Heading, list[Entry]]:
    headings, repeats = _headings(template), Counter[str]()
    entries: dict[Heading, list[Entry]] = defaultdict(list)
    for sentence in written.sentences:
        place: Place | None = sentence.place
        while place and place not in headings:
            place = _NEXT_BEST.get(place)
        entry = written.entry(
            _capitalised(sentence.text), sentence.span, repeats[sentence.span.quote] or ""
        )
        repeats[sentence.span.quote] += 1
        entries[headings[place] if place else template.headings[0]].append(
            replace(entry, about=_subject(sentence))
        )
    return entries


def _subject(sentence: Sentence) -> str:
    if sentence.only_discloses:
        return DISCLOSURE
    return Place.RISK if sentence.place is Place.RISK else sentence.subject


def _headings(template: Template) -> dict[str, Heading]:
    found = {
        key: heading for heading in template.headings for key in (heading.key, *groups_of(heading))
    }
    # BIRP has a heading for what came of the work. Elsewhere it is read beside the work itself.
    if found.get(Place.RESPONSE) not in (None, found.get(Place.ASSESSMENT)):
        found[Place.RESULT] = found[Place.RESPONSE]
    return found


def _capitalised(text: str) -> str:
    """The text with a capital if it opens with a plain word: "x3" and "eMDR" stay as typed."""
    first = text.partition(" ")[0].rstrip(",.:;")
    return text[0].upper() + text[1:] if first.isalpha() and first.islower() and first[1:] else text
