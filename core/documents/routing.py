"""Recommends a school from a case form."""

from dataclasses import replace

from core.domain.document import Content, Entry, Origin
from core.domain.ids import key_of
from core.reading import school
from core.tasks.toolkit import Toolkit
from core.text.english.trim import quoted, trim

# Risk must not sway the choice of school, and the choice must not feed on itself.
_NOT_FOR_ROUTING = ("risk", "school")


def routing_entries(case_form: Content) -> list[Entry]:
    sections = (section for section in case_form.sections if section.key not in _NOT_FOR_ROUTING)
    return [entry for section in sections for entry in section.entries]


def with_school(case_form: Content, toolkit: Toolkit) -> Content:
    """The case form with the recommended school, and a quote for it, in its school section.

    It is for a draft outside a vault, where there is no clinician to decide.
    """
    entries = routing_entries(case_form)
    found = school.recommend_with(toolkit, [entry.text for entry in entries])
    suggested = tuple(
        Entry(
            key_of("school", source),
            f"Points to {reason.school} ({reason.indication.lower()}): "
            f"{quoted(trim(source.span.quote))}",
            Origin.DRAFTED,
            source,
        )
        for reason in found.reasons[:1]
        if reason.school == found.school and (source := entries[reason.text].source)
    )
    sections = (
        replace(s, entries=suggested) if s.key == "school" else s for s in case_form.sections
    )
    return replace(case_form, sections=tuple(sections))
