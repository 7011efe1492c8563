"""Lays a new draft over a document without losing anything that the clinician did."""

from collections.abc import Callable
from dataclasses import replace

from core.domain.document import Content, Entry, Origin, Section


def merged(old: Content, new: Content, is_fixed: Callable[[Entry], bool]) -> Content:
    """The new draft with the old one's edits, removals and model wordings carried over.

    `is_fixed` picks further entries to keep, such as those whose transcript has been dropped.
    """
    kept = {e.key for e in old.entries() if e.origin is Origin.CLINICIAN or is_fixed(e)}
    reworded = {e.key: e for e in old.entries() if e.origin is Origin.MODEL}
    settled, before = {*kept, *old.removed}, {section.key: section for section in old.sections}
    sections = []
    for section in new.sections:
        entries = [
            replace(reworded[entry.key], source=entry.source) if entry.key in reworded else entry
            for entry in section.entries
            if entry.key not in settled and entry.under not in old.removed
        ]
        sections.append(
            _with_kept(replace(section, entries=tuple(entries)), before.get(section.key), kept)
        )
    return replace(old, sections=tuple(sections))


def _with_kept(section: Section, before: Section | None, kept: set[str]) -> Section:
    """The section with its kept entries put back, each after the one that it followed before."""
    entries, place = list(section.entries), 0
    for entry in before.entries if before else ():
        keys = [each.key for each in entries]
        if entry.key in kept:
            entries.insert(place, entry)
            place += 1
        elif entry.key in keys:
            place = keys.index(entry.key) + 1
    return replace(section, entries=tuple(entries))
