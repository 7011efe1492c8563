"""Chooses the statements for each heading of a template, and words them."""

from dataclasses import replace

from core.documents.content import Content, Entry, Heading, Origin, Section, Source, Template
from core.documents.material import Material, key_of
from core.documents.selection import Pick, candidates, choose
from core.documents.substance import question_needed
from core.memory.recording import Statement
from core.vocabulary import Role
from core.wording.third_person import as_note
from core.wording.trim import as_sentence, quoted, trim, trim_answer

# These are the client's own words, and would be spoilt by rewording.
_KEPT_AS_SAID = {"thought": "Thought", "rule": "Belief", "core": "Belief", "encouragement": "Said"}
_THERAPIST_LEADS = {
    "homework": "Task set",
    "plan": "Plan",
    "intervention": "Explained",
    "observation": "Told the client",
    "impression": "Put to the client",
}


def draft(template: Template, material: Material, *, for_client: bool = False) -> Content:
    """`for_client` leaves the client's words in the first person."""
    ready = {heading: material.ready_for(heading) for heading in template.headings}
    taken = [entry for entries in ready.values() for entry in entries]
    statements = material.fit_for_the_client() if for_client else material.statements
    offered = candidates(template.headings, statements, taken)
    sections = []
    for heading in template.headings:
        picks = choose(offered[heading], heading.most, ready[heading])
        drafted = [_entry(pick, heading, for_client) for pick in picks]
        entries = tuple({entry.key: entry for entry in (*ready[heading], *drafted)}.values())
        sections.append(Section(heading.key, heading.title, entries, heading.hint, heading.choices))
    return Content(tuple(sections))


def _entry(pick: Pick, heading: Heading, for_client: bool) -> Entry:
    def worded(statement: Statement) -> Entry:
        source = Source(
            statement.span, statement.role, statement.session_id, statement.day, statement.revision
        )
        key = key_of(statement.session_id, statement.span.quote, question_needed(statement))
        return Entry(key, _line(statement, heading, for_client), Origin.DRAFTED, source)

    entry = worded(pick.statement)
    return replace(entry, supersedes=worded(pick.supersedes)) if pick.supersedes else entry


def _line(statement: Statement, heading: Heading, for_client: bool) -> str:
    kind = max(heading.draws_on, key=lambda section: statement.sections.get(section, 0))
    if statement.role is Role.RECAP:
        return as_sentence(" ".join(statement.gist.lstrip("-*• ").split()))
    words = as_sentence(trim(statement.gist))
    if statement.role is Role.THERAPIST:
        return f"{_THERAPIST_LEADS[kind]}: {quoted(words)}"
    if question := question_needed(statement):
        answer = as_sentence(trim_answer(statement.span.quote))
        return f"Asked {quoted(as_sentence(question))} {quoted(answer)}"
    if for_client:
        return quoted(words)
    if kind in _KEPT_AS_SAID:
        mixed = len(heading.draws_on) > 2
        return f"{_KEPT_AS_SAID[kind]}: {quoted(words)}" if mixed else quoted(words)
    return as_note(statement.gist)
