"""Chooses the statements for each heading of a template, and words them."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import date

from core.documents.case_facts import case_facts
from core.documents.material import Material
from core.documents.passages import Passages
from core.documents.selection import Pick, candidates, choose
from core.documents.sorted_note import sorted_entries
from core.documents.substance import question_needed
from core.domain.document import Content, Entry, Heading, Kind, Origin, Section, Source, Template
from core.domain.ids import key_of
from core.domain.vocabulary import Role
from core.reading.statements import Statement
from core.text.english.third_person import as_note
from core.text.english.trim import as_sentence, quoted, trim, trim_answer

# These are the client's own words, and would be spoilt by rewording.
KEPT_AS_SAID = {"thought": "Thought", "rule": "Belief", "core": "Belief", "encouragement": "Said"}
_THERAPIST_LEADS = {
    "homework": "Task set",
    "plan": "Plan",
    "intervention": "Explained",
    "observation": "Told the client",
    "impression": "Put to the client",
}


def draft(kind: Kind, template: Template, material: Material) -> Content:
    """Drafts a document's content from the material, with a section for each heading.

    Spoken statements are selected from. A recap is sorted whole into a progress note, and other
    documents draw on it.
    """
    for_client, headings = kind is Kind.RELAPSE_PLAN, template.headings
    ready = {heading: material.ready_for(heading) for heading in headings}
    picks = _picks(kind, material.statements_for(kind), ready)
    recap = material.recap if kind is Kind.PROGRESS_NOTE else None
    own = sorted_entries(template, recap) if recap else {}
    sections, keys = [], set[str]()
    for heading in headings:
        drafted = [_picked(pick, heading, for_client) for pick in picks[heading]]
        entries = {e.key: e for e in (*own.get(heading, ()), *ready[heading], *drafted)}
        fresh = [entry for key, entry in entries.items() if key not in keys]
        if heading.key == "risk":
            fresh.sort(key=lambda entry: (entry.source and entry.source.day) or date.max)
        keys |= entries.keys()
        sections.append(
            Section(
                heading.key,
                heading.title,
                tuple(fresh),
                heading.hint,
                heading.choices,
                heading.optional,
            )
        )
    return Content(tuple(sections))


def _picks(
    kind: Kind, statements: Sequence[Statement], ready: Mapping[Heading, list[Entry]]
) -> dict[Heading, list[Pick]]:
    taken = Passages.quoted_in(entry for entries in ready.values() for entry in entries)
    written = [statement for statement in statements if statement.role is Role.RECAP]
    spoken = [statement for statement in statements if statement.role is not Role.RECAP]
    picks = candidates(list(ready), spoken, taken)
    for heading, offered in picks.items():
        if kind is Kind.THERAPY_RECORD and not heading.optional:
            offered += candidates([heading], written, taken)[heading]
        picks[heading] = choose(offered, heading.most, ready[heading])
        if kind is Kind.CASE_FORM:
            facts, told = case_facts(heading, written), Passages.quoted_in(ready[heading])
            picks[heading] += [p for p in facts if not told.overlap(p.statement)]
    return picks


def entry_for(statement: Statement, heading: Heading, for_client: bool) -> Entry:
    key = key_of(statement.session_id, statement.span.quote, question_needed(statement))
    return Entry(
        key, _line(statement, heading, for_client), Origin.DRAFTED, statement_source(statement)
    )


def statement_source(said: Statement) -> Source:
    return Source(said.span, said.role, said.session_id, said.day, said.revision)


def kind_under(heading: Heading, statement: Statement) -> str:
    return max(heading.draws_on, key=lambda section: statement.sections.get(section, 0))


def _picked(pick: Pick, heading: Heading, for_client: bool) -> Entry:
    earlier = entry_for(pick.supersedes, heading, for_client) if pick.supersedes else None
    return replace(entry_for(pick.statement, heading, for_client), supersedes=earlier)


def _line(statement: Statement, heading: Heading, for_client: bool) -> str:
    kind = kind_under(heading, statement)
    if statement.role is Role.RECAP:
        return as_sentence(statement.gist)
    words = as_sentence(trim(statement.gist))
    if statement.role is Role.THERAPIST:
        return f"{_THERAPIST_LEADS[kind]}: {quoted(words)}"
    if question := question_needed(statement):
        answer = as_sentence(trim_answer(statement.span.quote))
        return f"Asked {quoted(as_sentence(question))} {quoted(answer)}"
    if for_client:
        return quoted(words)
    if kind in KEPT_AS_SAID:
        mixed = len(heading.draws_on) > 2
        return f"{KEPT_AS_SAID[kind]}: {quoted(words)}" if mixed else quoted(words)
    return as_note(statement.gist)
