"""Drafts and proposals for a file that is in no vault, where there is nobody to decide."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date

from core.documents.assignments import NOT_EARNED, assignments, tidyings, with_lines_written
from core.documents.drafting import draft
from core.documents.material import material_from_text
from core.documents.routing import with_school
from core.documents.templates import BUILT_IN_NOTES, COURSE_TEMPLATES, with_quick_fields
from core.domain.document import Content, Kind
from core.domain.errors import Refusal
from core.domain.facts import Found, Work
from core.domain.turns import Turn
from core.domain.vocabulary import Coverage
from core.reading.analysis import Analysis, analyse
from core.reading.recaps.facts import facts_in
from core.reading.recaps.sorting import left_out
from core.reading.risk.flags import RiskFlag
from core.reading.screening import read_twice
from core.tasks.toolkit import Toolkit
from core.tasks.writing import NOTES, PARAPHRASE, Scribe, scribe_for


@dataclass(frozen=True)
class TextDraft:
    """A document drafted from a file, with what the draft could not take in.

    `left_out` is what a recap held that is in none of its sentences.
    """

    content: Content
    partly_english: bool
    left_out: list[str]


def draft_from_text(
    turns: Sequence[Turn],
    document: str,
    toolkit: Toolkit,
    *,
    built_in: bool = False,
    tidy: bool = False,
) -> TextDraft:
    """Drafts a document from turns that are in no vault.

    `document` is a kind of course document, or the name of a built-in note. A wording model
    that has earned it writes speech up, unless the `built_in` way is asked for.
    """
    tidier = scribe_for(PARAPHRASE, toolkit) if tidy else None
    if tidy and not tidier:
        raise Refusal(NOT_EARNED)
    analysis = _analysed(turns, toolkit)
    content = drafted(turns, analysis, document, None if built_in else scribe_for(NOTES, toolkit))
    if document == Kind.CASE_FORM:
        content = with_school(content, toolkit)
    if tidier and document.upper() in BUILT_IN_NOTES:
        content = with_lines_written(
            content, tidyings(content, material_from_text(turns, analysis)), tidier
        )
    partly = analysis.screening.coverage is not Coverage.WHOLE
    return TextDraft(content, partly, left_out(turns, analysis.sentences))


def drafted(
    turns: Sequence[Turn], analysis: Analysis, document: str, scribe: Scribe | None
) -> Content:
    """The document written by the model or, with no scribe, the built-in way."""
    note = BUILT_IN_NOTES.get(document.upper())
    kind = Kind.PROGRESS_NOTE if note else Kind(document)
    template = with_quick_fields(note) if note else COURSE_TEMPLATES[kind]
    material = material_from_text(turns, analysis)
    content = draft(kind, template, material)
    if scribe is None:
        return content
    lines = assignments(kind, template, material, content, lambda _: turns)
    return with_lines_written(content, lines, scribe)


def proposals_from_text(
    turns: Sequence[Turn], day: date, toolkit: Toolkit
) -> tuple[list[Found], list[RiskFlag]]:
    """The facts and the risks that the write-up would propose for a session on this day."""
    analysis = _analysed(turns, toolkit)
    heard = (Found(Work(flag.technique), flag.span) for flag in analysis.screening.techniques)
    return [*facts_in(analysis.sentences, day), *heard], analysis.screening.risks


def _analysed(turns: Sequence[Turn], toolkit: Toolkit) -> Analysis:
    analysis = analyse(turns, toolkit)
    is_sorted = any(sentence.kinds for sentence in analysis.sentences)
    if analysis.screening.coverage is Coverage.OTHER_LANGUAGE and not is_sorted:
        raise Refusal("This text was not analysed, since the models read only English.")
    return replace(analysis, screening=read_twice(analysis.screening, turns, toolkit))
