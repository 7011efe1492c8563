"""What the models can add to a finished draft: better wording, and a recommended school."""

from collections.abc import Mapping
from dataclasses import replace

from core.domain.document import Content, Entry, Origin, with_entries
from core.domain.ids import key_of
from core.domain.vocabulary import Role
from core.reading import school
from core.tasks.shortening import PARAPHRASE, reword
from core.tasks.toolkit import Toolkit
from core.text.english.trim import quoted, trim

# Risk must not sway the choice of school, and the choice must not feed on itself.
_NOT_FOR_ROUTING = ("risk", "school")
_IN_THEIR_OWN_WORDS = ("thought", "intermediate", "core")


def rewordable(content: Content) -> dict[str, str]:
    """Quotes by entry key, for the client's statements that the rules could only quote or frame."""
    return {
        entry.key: entry.source.span.quote
        for section in content.sections
        for entry in section.entries
        if section.key not in _IN_THEIR_OWN_WORDS
        and entry.origin is Origin.DRAFTED
        and entry.source is not None
        and entry.source.role is Role.CLIENT
        and entry.text.startswith(("“", "Says "))
    }


def reworded(quotes: Mapping[str, str], toolkit: Toolkit) -> dict[str, str]:
    """The model's rewording of each quote, by entry key, for the lines that passed their check.

    It is empty unless the model has earned the task.
    """
    writer = toolkit.writer_for(PARAPHRASE) if quotes else None
    lines = {key: reword(PARAPHRASE, quote, writer) for key, quote in quotes.items() if writer}
    return {key: line for key, line in lines.items() if line}


def with_wording(content: Content, lines: Mapping[str, str]) -> Content:
    return with_entries(
        content,
        lambda e: replace(e, text=lines[e.key], origin=Origin.MODEL) if e.key in lines else e,
    )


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
