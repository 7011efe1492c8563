"""The lists in a client's details that a recap can bring up to date."""

import re

from core.domain.facts import Medicine
from core.wording.words import words_of

_BETWEEN = re.compile(r"\s*[;\n]\s*|(?:,| and| \+| &) +(?![^()]*\))")
_SEPARATOR = "; "


def entries_in(text: str) -> list[str]:
    return [entry.strip() for entry in _BETWEEN.split(text) if entry.strip()]


def entry_for(medicine: Medicine, medication: str) -> str:
    """What the list now says about this medicine; empty if it is not on it."""
    name = {*words_of(medicine.name)[:1]}
    return next((entry for entry in entries_in(medication) if name & {*words_of(entry)}), "")


def medicine_line(medicine: Medicine) -> str:
    name = medicine.name[:1].upper() + medicine.name[1:]
    return f"{name} stopped" if medicine.stopped else f"{name} {medicine.dose}".strip()


def with_entry(text: str, old: str, new: str) -> str:
    """Adds, replaces or removes one entry, and leaves the rest as it was typed."""
    if not old:
        return _SEPARATOR.join(filter(None, [text.strip(), new]))
    if new:
        return text.replace(old, new, 1)
    return text.replace(_SEPARATOR + old, "", 1).removeprefix(old).strip(_SEPARATOR)
