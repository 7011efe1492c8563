"""Every kind of PDF ends, with all of its words in sight, wherever its pages happen to break."""

import re
from dataclasses import replace
from datetime import date
from io import BytesIO
from itertools import count
from random import Random

import pytest
from pypdf import PdfReader

from core.chart.homework import Task
from core.chart.risks.items import open_item
from core.documents import drafts
from core.documents.course import course_of
from core.domain.document import Entry, Kind, Origin, Source
from core.domain.settings import Settings
from core.domain.turns import Span, Turn
from core.domain.vocabulary import Role
from core.supervision.hours import Spent
from reports.brief import brief_pdf
from reports.course import course_pdf
from reports.document import document_pdf
from reports.supervision import hours_pdf, supervision_pdf
from tests.support.full_record import add_full_record, add_practice

pytestmark = pytest.mark.timeout(300)

WORD = re.compile(r"w\d+z")
SIDE, TOP, BOTTOM = 46, 58, 46


def one_huge_entry(words, size, random):
    return [" ".join(next(words) for _ in range(size * 7))]


def many_small_entries(words, size, random):
    return [" ".join(next(words) for _ in range(random.randint(1, 9))) for _ in range(size // 2)]


def unbroken_words(words, size, random):
    return ["".join(next(words) for _ in range(size * 4)) for _ in range(2)]


def many_newlines(words, size, random):
    return ["".join(next(words) + "\n" * random.choice([1, 1, 2, 70]) for _ in range(size))]


def brief(records):
    client_id = add_full_record(records)
    records.vault.run(open_item, client_id, "suicide", "A note.")
    base = records.brief(client_id)
    risk = base.open_risks[0]

    def pdf(texts, settings):
        risks = [replace(risk, history=[(risk.day, f"Said {text}")]) for text in texts]
        return brief_pdf(replace(base, open_risks=risks), settings)

    return pdf


def with_entries(view, key, entries):
    sections = [replace(s, entries=entries) if s.key == key else s for s in view.content.sections]
    return replace(view, content=replace(view.content, sections=sections))


def note_with_sources(records):
    base = records.document(
        records.vault.run(drafts.start_note, records.session(records.client(), "A week."))
    )

    def pdf(texts, settings):
        entries = [
            Entry(str(n), "Said.", Origin.DRAFTED, Source(Span(0, 0, len(text), text), Role.CLIENT))
            for n, text in enumerate(texts)
        ]
        return document_pdf(with_entries(base, "impression", entries), settings, sources=True)

    return pdf


def formulation(records):
    form = records.vault.run(drafts.start_document, records.client(), Kind.CASE_FORM)
    base = records.document(form)

    def pdf(texts, settings):
        entries = [Entry(str(n), text, Origin.CLINICIAN) for n, text in enumerate(texts)]
        return document_pdf(with_entries(base, "problems", entries), settings)

    return pdf


def course(records):
    base = records.vault.run(course_of, add_full_record(records), date.today())

    def pdf(texts, settings):
        homework = [replace(base.homework[0], set=Task(text)) for text in texts]
        return course_pdf(replace(base, homework=homework, documents=[]), settings)

    return pdf


def supervision(records):
    base = add_practice(records)

    def pdf(texts, settings):
        turns = [Turn("Client", Role.CLIENT, text) for text in texts]
        return supervision_pdf(base.model_copy(update={"turns": turns, "debrief": None}), settings)

    return pdf


def hours(records):
    return lambda texts, settings: hours_pdf(
        [Spent(None, date.today(), "Study", 30, text) for text in texts], settings
    )


def body_of(page):
    """The text between the margins, run together. Only the letterhead and footer lie outside."""
    inside, outside = [], set()

    def visit(text, matrix, text_matrix, font, size):
        x, y = matrix[4] + text_matrix[4], matrix[5] + text_matrix[5]
        if text.strip():
            assert SIDE <= x < page.mediabox.width - SIDE
            if BOTTOM < y < page.mediabox.height - TOP:
                inside.extend(text.split())
            else:
                outside.add(round(y))

    page.extract_text(visitor_text=visit)
    assert len(outside) == 2
    return "".join(inside)


def bodies_of(pdf):
    bodies = [body_of(page) for page in PdfReader(BytesIO(pdf)).pages]
    assert all(bodies), "a page is blank"
    return bodies


@pytest.mark.parametrize(
    "shape", [one_huge_entry, many_small_entries, unbroken_words, many_newlines]
)
@pytest.mark.parametrize(
    "kind", [brief, note_with_sources, formulation, course, supervision, hours]
)
def test_every_word_is_printed_in_order(records, kind, shape):
    pdf_of, random = kind(records), Random(f"{kind.__name__} {shape.__name__}")
    lengths = set()
    for size in (2, *(random.randrange(low, low + 30) for low in range(10, 190, 30))):
        texts = shape((f"w{n}z" for n in count()), size, random)
        bodies = bodies_of(pdf_of(texts, Settings(paper=random.choice(["A4", "Letter"]))))
        written, printed = WORD.findall("".join(texts)), WORD.findall("".join(bodies))
        if kind is formulation:
            # The diagram repeats the first few.
            printed = printed[-len(written) :]
        assert printed == written
        lengths.add(len(bodies))
    assert len(lengths) > 1, "the sweep crossed no page break"


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_the_rest_of_a_brief_survives_being_pushed_off_the_page_line_by_line(records, paper):
    pdf_of = brief(records)
    for lines in range(15, 65):
        printed = "".join(bodies_of(pdf_of(["line\n" * lines], Settings(paper=paper))))
        assert printed.count("line") >= lines
        assert [
            p for p in ("•Airtheplainroom", "Targets", "askforfeedback") if p not in printed
        ] == []
