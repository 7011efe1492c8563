from datetime import date
from io import BytesIO

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pypdf import PdfReader

from core.documents import drafts, editing
from core.domain.dates import long_date
from desktop.shared import exporting
from reports.direction import by_direction, turned
from tests.support.records import days_ago


@pytest.mark.parametrize(
    "marked",
    [
        "<ليلى منصور> · 9 Jun 2025",
        "<ليلى منصور> · 40817",
        "<נועה בן דוד>, Psychologist, 9 Jun 2025, 09:30",
        "Reviewed by <عبد الرحمن بن علي آل سعيد> on 9 Jun 2025",
        "<جلسة محكمة الأسرة> (9 Jun 2025)",
        "9 Jun 2025: <تركت Lustral منذ أسبوع (بدون طبيب).> Done.",
        "Labelling: <“אני אפס. נכשלתי 3 פעמים!”>  9 Jun 2025",
        "<يوسف> shouted at <ليلى> on Sunday.",
        "Spoke with <يوسف>; <ليلى> was out.",
        "Saw <يوسف> (<أبو علي>) twice.",
        "<نمت جيدا.>\n<أكلت قليلا.>",
    ],
)
def test_only_the_marked_passages_read_from_the_right(marked):
    pieces = by_direction(marked.replace("<", "").replace(">", ""))
    assert "".join(f"<{text}>" if turns else text for text, turns in pieces) == marked


@given(st.text("אبa1\u064e\u200c .,:·“”()\n"))
def test_no_text_is_lost(text):
    assert "".join(piece for piece, _ in by_direction(text)) == text


def test_a_passage_turns_but_its_numbers_and_english_do_not():
    assert turned("“אב (גד) 12 הו CBT זח” ") == "“חז CBT וה 12 (דג) בא” "


@pytest.mark.parametrize("name", ["ليلى منصور", "נועה בן דוד"])
def test_a_name_moves_nothing_in_the_heading_the_signature_or_the_footer(records, vault, name):
    client_id = records.client(name, birth_date=date(1988, 6, 9), record_number="40817")
    note_id = vault.run(drafts.start_note, records.session(client_id, "A quiet week."))
    vault.run(editing.sign, note_id, name, "Psychologist", unassessed=True)
    page = PdfReader(BytesIO(vault.run(exporting.document, note_id).render().data)).pages[0]
    # This mode gives the glyphs as they lie on the page, from left to right.
    lines = page.extract_text(extraction_mode="layout").splitlines()
    english = [" ".join(line.encode("ascii", "replace").decode().split()) for line in lines]
    today = long_date(days_ago(0))
    for after in (f"? ? {today}", f"?, Psychologist, {today}", "? ? born 9 Jun 1988 ? 40817"):
        assert any(after in line for line in english)
