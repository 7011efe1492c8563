"""Drafts and proposals for a file that is in no vault, where there is nobody to decide."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from core.documents import assistance
from core.documents.drafting import draft
from core.documents.material import material_from_text
from core.documents.templates import BUILT_IN_NOTES, COURSE_TEMPLATES, with_quick_fields
from core.domain.document import Content, Kind
from core.domain.errors import Refusal
from core.domain.facts import Found, Work
from core.domain.turns import Turn
from core.domain.vocabulary import Coverage
from core.reading.analysis import Analysis, analyse
from core.reading.detectors.flags import RiskFlag
from core.reading.recaps.facts import facts_in
from core.reading.recaps.sorting import left_out
from core.tasks.toolkit import Toolkit


@dataclass(frozen=True)
class TextDraft:
    """A document drafted from a file, with what the draft could not take in.

    `left_out` is what a recap held that is in none of its sentences.
    """

    content: Content
    partly_english: bool
    left_out: list[str]


def draft_from_text(turns: Sequence[Turn], document: str, toolkit: Toolkit) -> TextDraft:
    """Drafts a document from turns that are in no vault.

    `document` is a kind of course document, or the name of a built-in note.
    """
    note = BUILT_IN_NOTES.get(document.upper())
    kind = Kind.PROGRESS_NOTE if note else Kind(document)
    template = with_quick_fields(note) if note else COURSE_TEMPLATES[kind]
    analysis = _analysed(turns, toolkit)
    content = draft(kind, template, material_from_text(turns, analysis))
    if kind is Kind.CASE_FORM:
        content = assistance.with_school(content, toolkit)
    if kind is not Kind.RELAPSE_PLAN:
        lines = assistance.reworded(assistance.rewordable(content), toolkit)
        content = assistance.with_wording(content, lines)
    partly = analysis.screening.coverage is not Coverage.WHOLE
    return TextDraft(content, partly, left_out(turns, analysis.sentences))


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
    return analysis
