import re

import pytest

from core.chart.homework import Task, save_homework
from core.chart.measures.trends import add_sittings
from core.chart.risks.items import open_item
from core.documents import drafts
from core.documents.as_text import as_text
from core.domain.document import Kind
from core.domain.instruments import Sitting
from desktop.shared import exporting
from tests.support.records import days_ago, pdf_pages, pdf_text

_DATE = re.compile(r"\b\d{1,2} (?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)\b(?: (\d{4}))?")
_DAYS_AGO = (1900, 1150, 400, 0)
_YEARS = {str(days_ago(ago).year) for ago in _DAYS_AGO}


@pytest.fixture
def client_id(records, vault):
    client_id = records.client()
    for number, ago in enumerate(_DAYS_AGO):
        session_id = records.session(client_id, "Client: I am a fraud.", ago)
        records.finding(session_id, "I am a fraud", severity=5 - number)
        vault.run(save_homework, session_id, Task("Swim"))
        sitting = Sitting("gad7", days_ago(ago), (None,) * 7, 20 - 5 * number, prorated=False)
        vault.run(add_sittings, client_id, [sitting])
        vault.run(open_item, client_id, "suicide", "Passive thoughts.", day=days_ago(ago))
    return client_id


def test_every_date_of_a_brief_has_its_year_and_it_is_still_one_page(vault, client_id):
    (page,) = pdf_pages(vault.run(exporting.briefs, [client_id]).render().data)
    assert {*_DATE.findall(page)} == _YEARS


def test_every_date_of_a_course_summary_has_its_year(vault, client_id):
    printed = pdf_text(vault.run(exporting.course_summary, client_id).render().data)
    assert {*_DATE.findall(printed)} == _YEARS


@pytest.mark.parametrize("kind", [Kind.CASE_FORM, Kind.THERAPY_RECORD])
def test_every_date_of_a_document_has_its_year(records, vault, client_id, kind):
    document = records.document(vault.run(drafts.start_document, client_id, kind))
    assert {*_DATE.findall(as_text(document))} == _YEARS
