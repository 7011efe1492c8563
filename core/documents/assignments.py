"""What the wording model is asked to write for a draft: a line for each group of statements."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import groupby

from core.documents.drafting import KEPT_AS_SAID, entry_for, kind_under, statement_source
from core.documents.excerpts import excerpt_around
from core.documents.material import Material
from core.documents.merging import with_line
from core.documents.passages import Passages
from core.documents.selection import passed_over
from core.domain.document import Content, Entry, Heading, Kind, Origin, Source, Template
from core.domain.recap import DISCLOSURE, Place
from core.domain.turns import Span, Turn
from core.domain.vocabulary import SHARED_SECTIONS, Role
from core.reading.statements import Statement
from core.tasks.writing import Scribe, Style
from core.text.english.risk_words import names_risk
from models.values import Listener

_AGREED, _SURELY_NOT_AGREED = 0.5, 0.1
_LONGEST_TO_TIDY = 60
NOT_EARNED = "This needs a wording model that has earned it, such as the standard one."
TurnsOf = Callable[[str | None], Sequence[Turn]]


@dataclass(frozen=True)
class Assignment:
    """A line to write. `entry` holds its key and sources, and the built-in wording."""

    entry: Entry
    style: Style
    # The heading that it goes under, if the built-in draft has no entry for it.
    adding_to: str = ""

    def written(self, scribe: Scribe, listener: Listener = str) -> Entry | None:
        """The model's line; None if the built-in entry should stand.

        A plan that the model is sure was not agreed gets a line with no text.
        """
        runs = groupby(self.entry.sources, key=lambda source: source.role)
        cited = [Turn("", role, " ".join(s.span.quote for s in run)) for role, run in runs]
        agreement = scribe.agreement(cited, listener) if self.style is Style.PLAN else 1
        if agreement < _SURELY_NOT_AGREED and not self.adding_to:
            return replace(self.entry, text="", replaces=())
        text = scribe.line(self.style, cited, listener) if agreement >= _AGREED else None
        return replace(self.entry, text=text, origin=Origin.MODEL) if text else None


def assignments(
    kind: Kind, template: Template, material: Material, drafted: Content, turns_of: TurnsOf
) -> list[Assignment]:
    """The lines to write for a built-in draft, in the order of its headings."""
    planner = _Planner(kind, material, drafted, turns_of)
    headings = [heading for heading in template.headings if heading.draws_on]
    # A note also takes in statements that were too rambling to quote, while a heading has room.
    is_a_note = kind is Kind.PROGRESS_NOTE
    spare = passed_over(headings, material.statements, [*drafted.entries()]) if is_a_note else []
    return [
        assignment
        for heading in headings
        for assignment in planner.under(heading, [s for under, s in spare if under == heading])
    ]


def with_lines_written(content: Content, lines: Sequence[Assignment], scribe: Scribe) -> Content:
    for each in lines:
        if line := each.written(scribe):
            content = with_line(content, line, adding_to=each.adding_to)
    return content


def tidyings(content: Content, material: Material) -> list[Assignment]:
    """A line for each of a recap's sentences that stands as it was typed, unless it is on risk."""
    return [
        Assignment(entry, Style.TIDY)
        for section in content.sections
        for entry in section.entries
        if entry.origin is Origin.DRAFTED
        and entry.source
        and entry.source.role is Role.RECAP
        and {section.key, entry.about}.isdisjoint((Place.RISK, DISCLOSURE))
        and material.may_be_reworded(entry.source, Kind.PROGRESS_NOTE)
        and len(entry.source.span.quote.split()) <= _LONGEST_TO_TIDY
    ]


class _Planner:
    def __init__(self, kind: Kind, material: Material, drafted: Content, turns_of: TurnsOf) -> None:
        self._drafted, self._turns_of = drafted, turns_of
        self._for_client = kind is Kind.RELAPSE_PLAN
        self._statements = {(s.session_id, s.span): s for s in material.statements}
        self._ready = {entry.key for part in material.parts.values() for entry in part}
        self._may_read = partial(material.may_be_reworded, kind=kind)

    def under(self, heading: Heading, spare: Sequence[Statement]) -> Iterator[Assignment]:
        entries = (
            e for e in self._drafted.section(heading.key).entries if e.key not in self._ready
        )
        seeds = {
            statement: entry
            for entry in entries
            if entry.source
            and (statement := self._statements.get((entry.source.session_id, entry.source.span)))
            and self._style(heading, statement)
        }
        made: list[Entry] = []
        for statement in (*seeds, *spare):
            is_full = statement not in seeds and len(made) >= heading.most
            style = self._style(heading, statement)
            if style is None or is_full or Passages.quoted_in(made).overlap(statement):
                continue
            entry = seeds.get(statement) or entry_for(statement, heading, self._for_client)
            entry = replace(entry, cites=self._cites(entry, style, made))
            taken_in = (e.key for s, e in seeds.items() if e.key != entry.key and _is_in(s, entry))
            made.append(replace(entry, replaces=tuple(taken_in)))
            yield Assignment(made[-1], style, "" if statement in seeds else heading.key)

    def _style(self, heading: Heading, statement: Statement) -> Style | None:
        """How to write the statement up; None if it is to stay in the speaker's words."""
        kind = kind_under(heading, statement)
        if (
            statement.role is Role.RECAP
            or heading.key == "risk"
            or kind in KEPT_AS_SAID
            or names_risk(statement.question)
            or not self._may_read(statement_source(statement))
        ):
            return None
        if self._for_client:
            return Style.PLAIN
        if kind in SHARED_SECTIONS:
            return Style.PLAN
        return Style.REPORT if statement.role is Role.CLIENT else Style.INTERVENTION

    def _cites(self, entry: Entry, style: Style, made: Sequence[Entry]) -> tuple[Source, ...]:
        source = entry.source
        assert source is not None
        turns = self._turns_of(source.session_id)
        read = [s.span for e in made for s in e.cites if s.session_id == source.session_id]

        def may_read(span: Span) -> bool:
            is_new = turns[span.turn].role is not source.role or not any(map(span.overlaps, read))
            return is_new and self._may_read(replace(source, span=span))

        spans = excerpt_around(source.span, turns, may_read, with_reply=style is Style.PLAN)
        return tuple(replace(source, span=s, role=turns[s.turn].role or source.role) for s in spans)


def _is_in(statement: Statement, entry: Entry) -> bool:
    """Whether the statement is among the entry's cited words, and is the same speaker's."""
    return bool(
        entry.source
        and statement.role is entry.source.role
        and Passages.quoted_in([entry]).overlap(statement)
    )
