"""What can be added to a draft in the vault: the model's lines, and statements left out."""

from dataclasses import dataclass, replace
from functools import cache

from core.chart.sessions.record import turns_of
from core.documents.assignments import Assignment, assignments, tidyings
from core.documents.drafting import draft, entry_for
from core.documents.drafts import material_of, unsigned
from core.documents.merging import with_added, with_line
from core.documents.selection import passed_over
from core.documents.sources import sources_checked
from core.domain.document import Entry, Kind, Origin
from core.domain.ids import key_of
from core.vault.database import Db, fetch
from core.vault.tables import Client, Document, Session


@dataclass(frozen=True)
class LeftOut:
    section_key: str
    section_title: str
    entry: Entry


def lines_to_write(db: Db, document_id: str) -> list[Assignment]:
    """The lines from speech that the draft still lacks."""
    row = fetch(db, Document, document_id)
    if not _is_open_to_the_model(db, row):
        return []
    material = material_of(db, row)
    drafted = draft(row.kind, row.template, material)
    turns = cache(lambda session_id: turns_of(db, session_id))
    return [
        each
        for each in assignments(row.kind, row.template, material, drafted, turns)
        if with_line(row.content, _as_written(each), adding_to=each.adding_to) != row.content
    ]


def lines_to_tidy(db: Db, document_id: str) -> list[Assignment]:
    row = fetch(db, Document, document_id)
    if row.kind is not Kind.PROGRESS_NOTE or not _is_open_to_the_model(db, row):
        return []
    return tidyings(sources_checked(db, row), material_of(db, row))


def put_line(db: Db, document_id: str, line: Entry, adding_to: str, model: str) -> None:
    """Puts the model's line into a draft, unless the draft or the session has moved on."""
    row = db.get(Document, document_id)
    session = line.source and db.get(Session, line.source.session_id)
    if not (row and line.source and session and _is_open_to_the_model(db, row)):
        return
    content = with_line(row.content, line, adding_to=adding_to)
    is_as_read = (session.client_id, session.revision) == (row.client_id, line.source.revision)
    if is_as_read and not session.text_dropped and content != row.content:
        row.content, row.helped_by = content, tuple(dict.fromkeys((*row.helped_by, model)))


def left_out(db: Db, document_id: str) -> list[LeftOut]:
    """What was said that would fit a heading, but is not in the draft, or was taken out."""
    row = unsigned(db, document_id)
    material = material_of(db, row)
    headings = [heading for heading in row.template.headings if heading.draws_on]
    # What the model only read beside its statement may not be in its line.
    taken = [replace(entry, cites=()) for entry in sources_checked(db, row).entries()]
    found = passed_over(headings, material.statements_for(row.kind), taken)
    offered = [(h.key, entry_for(said, h, row.kind is Kind.RELAPSE_PLAN)) for h, said in found]
    gone = {*row.content.removed} - {entry.key for entry in taken}
    sections = draft(row.kind, row.template, material).sections
    offered += [(s.key, e) for s in sections for e in s.entries if e.key in gone and e.source]
    distinct = {entry.key: (key, entry) for key, entry in offered}.values()
    return [
        LeftOut(s.key, s.title, entry) for s in sections for key, entry in distinct if key == s.key
    ]


def bring_in(db: Db, document_id: str, chosen: LeftOut) -> None:
    """Adds a statement that was left out. It is the clinician's choice, so a redraft keeps it."""
    row = unsigned(db, document_id)
    entry = replace(chosen.entry, origin=Origin.CLINICIAN)
    if any(entry.key in line.replaces for line in row.content.entries()):
        # Under its own key it would count as an edit to the model's line, and undo it.
        entry = replace(entry, key=key_of(entry.key))
    if all(other.key != entry.key for other in row.content.entries()):
        row.content = with_added(row.content, chosen.section_key, entry)


def _is_open_to_the_model(db: Db, row: Document) -> bool:
    return row.signature is None and fetch(db, Client, row.client_id).suggestions


def _as_written(assignment: Assignment) -> Entry:
    return replace(assignment.entry, origin=Origin.MODEL)
