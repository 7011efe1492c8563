from io import BytesIO

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pypdf import PdfReader

from core.chart.clients import Details
from core.chart.homework import Task, save_homework
from core.chart.risks.items import open_item
from core.documents import drafts, editing
from core.domain.document import Kind
from core.domain.settings import Settings
from core.vault import settings as vault_settings
from core.workflows.samples import add_samples
from desktop.shared import export_file, exporting
from models.progress import quietly
from reports.blocks import Blocks
from reports.page import Page
from tests.support.full_record import add_full_record
from tests.support.records import days_ago, pdf_pages, pdf_text


def pdf_of(text):
    page = Page(Settings(), "Test", Details("Name", True), quietly)
    blocks = Blocks()
    return page.pdf(
        [*blocks.title(text, ""), blocks.columns([blocks.text(text)], [blocks.text("end")])]
    )


@pytest.mark.parametrize(
    "text", ["<unclear> x<y & <b>z", '<img src="/etc/passwd"/>', "(a\\b) 100%"]
)
def test_markup_is_only_text(text):
    assert text in pdf_text(pdf_of(text))


def test_a_character_with_no_glyph_is_spelled_out():
    assert "ok [grinning face]" in pdf_text(pdf_of("ok 😀"))


@settings(max_examples=40)
@given(st.text(max_size=60), st.sampled_from([1, 1, 120]))
def test_any_text_of_any_length_gives_a_pdf(text, times):
    assert "end" in pdf_text(pdf_of(text * times))


def test_each_sample_brief_is_one_page_in_order(vault):
    pages = pdf_pages(
        vault.run(exporting.briefs, vault.run(add_samples, days_ago(0))).render().data
    )
    headings = [
        "Risk last asked",
        "Homework",
        "Bridge",
        "Goals",
        "Targets",
        "What helped",
        "Proposed agenda",
        "Opening",
    ]
    assert len(pages) == 3
    for page in pages:
        places = [page.index(heading) for heading in headings]
        assert places == sorted(places)


def test_a_crowded_brief_stays_on_one_page_but_risk_is_never_cut(records, vault):
    client_id = records.client(goals=tuple(f"Goal {n} " + "word " * 60 for n in range(30)))
    session_id = records.session(client_id, "A week.")
    for number in range(30):
        vault.run(save_homework, session_id, Task(f"Task {number} " + "word " * 60))
    assert len(pdf_pages(vault.run(exporting.briefs, [client_id]).render().data)) == 1
    for number in range(40):
        vault.run(open_item, client_id, "suicide", "word " * 80 + f"end{number}.")
    printed = pdf_text(vault.run(exporting.briefs, [client_id]).render().data)
    assert all(f"end{number}." in printed for number in range(40))


@pytest.mark.parametrize(("paper", "width"), [("A4", 595), ("Letter", 612)])
def test_every_page_of_a_course_summary_belongs_to_the_family(records, vault, paper, width):
    vault.run(vault_settings.change, paper=paper, practice_name="Elm Practice")
    data = vault.run(exporting.course_summary, add_full_record(records), sources=True).render().data
    reader, pages = PdfReader(BytesIO(data)), pdf_pages(data)
    for number, page in enumerate(pages, start=1):
        assert all(
            part in page for part in ("Elm Practice", "Zoë Li", f"Page {number} of {len(pages)}")
        )
    fonts = [
        font.get_object() for page in reader.pages for font in page["/Resources"]["/Font"].values()
    ]
    assert all("/FontFile2" in font["/FontDescriptor"] for font in fonts)
    assert (round(reader.pages[0].mediabox.width), [*reader.pages[0].images]) == (width, [])
    titles = [mark.title for mark in reader.outline if not isinstance(mark, list)]
    assert titles == ["Course summary", "Case form", "Progress note (SOAP)"]
    assert all(
        part in " ".join(pages) for part in ("Signed A. Clinician", "Phoned the doctor.", "Sources")
    )
    assert "hunch" not in " ".join(pages)


def test_a_draft_says_so_on_every_page_and_a_long_entry_runs_on(records, vault):
    form = vault.run(drafts.start_document, records.client(), Kind.CASE_FORM)
    vault.run(editing.write_entry, form, "problems", "long", "word " * 3000 + "last")
    pages = pdf_pages(vault.run(exporting.document, form).render().data)
    assert len(pages) > 2 and all("Draft, not signed" in page for page in pages)
    assert "word last" in " ".join(pages)


def test_a_password_gives_aes_256(records, vault, tmp_path):
    brief = vault.run(exporting.briefs, [records.client()]).render()
    export_file.save(vault, exporting.protected(brief, "sésame"), tmp_path / "a.pdf")
    reader = PdfReader(tmp_path / "a.pdf")
    assert reader.trailer["/Encrypt"]["/CF"]["/StdCF"]["/CFM"] == "/AESV3"
    assert not reader.decrypt("") and reader.decrypt("sésame")
    assert "Zoë Li" in reader.pages[0].extract_text()


def test_a_name_cannot_steer_a_file_name(records, vault):
    name = vault.run(exporting.briefs, [records.client("../../C:\\Zoë *?" + "王" * 100)]).name
    assert name.startswith("brief-") and len(name.encode()) < 200 and not {*name} & {*"/\\:*?"}
