"""Lays a new draft, or a model's line, over a document without undoing the clinician's work."""

from collections.abc import Callable
from dataclasses import replace

from core.domain.document import Content, Entry, Origin, Section, with_entries


def merged(old: Content, new: Content, is_fixed: Callable[[Entry], bool]) -> Content:
    """The new draft with the old one's edits and removals carried over.

    `is_fixed` picks further entries to keep, such as those whose transcript has been dropped.
    """
    kept = [e for e in old.entries() if e.origin is Origin.CLINICIAN or is_fixed(e)]
    settled = set(old.removed).union(*(entry.stands_for for entry in kept))
    before, keys = {section.key: section for section in old.sections}, {e.key for e in kept}
    sections = []
    for section in new.sections:
        entries = (
            e for e in section.entries if e.key not in settled and e.under not in old.removed
        )
        sections.append(
            _with_kept(replace(section, entries=tuple(entries)), before.get(section.key), keys)
        )
    return replace(old, sections=tuple(sections))


def with_line(content: Content, line: Entry, *, adding_to: str = "") -> Content:
    """The content with the model's line in place of the drafted entries that it stands for.

    Nothing changes if the clinician has edited or removed any of them. A line that stands for
    none goes under the heading `adding_to`, and one with no text takes its entry out.
    """
    standing = [entry for entry in content.entries() if entry.key in line.stands_for]
    if any(e.origin is not Origin.DRAFTED for e in standing) or line.stands_for & {
        *content.removed
    }:
        return content
    if not line.text:
        without = with_entries(content, lambda entry: None if entry.key == line.key else entry)
        return replace(without, removed=(*content.removed, line.key))
    if not standing:
        return content if line.replaces else with_added(content, adding_to, line)
    if len(standing) < len(line.stands_for):
        return content

    def rewritten(entry: Entry) -> Entry | None:
        if entry.key == line.key:
            return replace(line, supersedes=entry.supersedes)
        return None if entry.key in line.replaces else entry

    return with_entries(content, rewritten)


def with_added(content: Content, section_key: str, entry: Entry) -> Content:
    """The content with the entry under that heading, in the order in which things were said."""

    def is_later(other: Entry) -> bool:
        own, its = entry.source, other.source
        is_comparable = other.origin is not Origin.RECORD and not other.under
        return bool(
            own
            and its
            and is_comparable
            and own.session_id == its.session_id
            and (own.span.turn, own.span.start) < (its.span.turn, its.span.start)
        )

    def grown(section: Section) -> Section:
        entries = section.entries
        place = next((n for n, other in enumerate(entries) if is_later(other)), len(entries))
        return replace(section, entries=(*entries[:place], entry, *entries[place:]))

    sections = (grown(s) if s.key == section_key else s for s in content.sections)
    return replace(content, sections=tuple(sections))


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
