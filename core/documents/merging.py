"""Lays a new draft over a document without losing anything that the clinician did."""

from collections.abc import Callable
from dataclasses import replace

from core.documents.content import Content, Entry, Origin, Template


def merged(
    old: Content, new: Content, template: Template, is_fixed: Callable[[Entry], bool]
) -> Content:
    """`is_fixed` picks further entries to keep, such as those whose transcript has been dropped."""
    kept = {e.key for e in old.entries() if e.origin is Origin.CLINICIAN or is_fixed(e)}
    sections = []
    for heading, before, after in zip(template.headings, old.sections, new.sections, strict=True):
        fresh = {e.key: e for e in after.entries if e.key not in kept and e.key not in old.removed}
        entries = []
        for entry in before.entries:
            if entry.key in kept or not heading.draws_on:
                entries.append(entry)
            elif again := fresh.pop(entry.key, None):
                by_model = entry.origin is Origin.MODEL
                entries.append(replace(entry, source=again.source) if by_model else again)
        sections.append(replace(before, entries=(*entries, *fresh.values())))
    return replace(old, sections=tuple(sections))


def with_entries(content: Content, change: Callable[[Entry], Entry | None]) -> Content:
    """Changes each entry, and drops those for which the change gives None."""
    sections = (
        replace(section, entries=tuple(filter(None, map(change, section.entries))))
        for section in content.sections
    )
    return replace(content, sections=tuple(sections))
