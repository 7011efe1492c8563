import csv
from io import StringIO

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.workflows.outcomes.overview import outcomes
from core.workflows.outcomes.sheet import as_text, outcomes_csv
from tests.core.workflows.outcomes.courses import add_scores
from tests.support.records import days_ago


@pytest.mark.parametrize(
    "text",
    ["=1+1", "+44", "-Al", "@Bo", "\t=1", " =1", "007", "1-2", "1E5", "MAR1", "true", "1" * 12],
)
def test_what_a_spreadsheet_would_change_is_marked_as_text(text):
    assert as_text(text).startswith("'") and as_text(text).replace("'", "") == text


@pytest.mark.parametrize("text", ["", "Zoë O'Neil-Li", "王芳", "May Lee", "A007", "1234", "PHQ-9"])
def test_the_rest_is_left_as_it_is(text):
    assert as_text(text) == text


@given(st.text('=+-@;,"\t\r\n a1'), st.sampled_from(",;\t"))
def test_no_cell_begins_a_formula_whatever_the_list_separator(text, separator):
    csv.writer(out := StringIO()).writerow([1, as_text(text), 2])
    rows = csv.reader(StringIO(out.getvalue(), ""), delimiter=separator)
    assert not any(cell.lstrip(" ").startswith(tuple("=+-@")) for row in rows for cell in row)


def test_a_row_for_each_client_and_questionnaire_with_names_only_if_asked(vault, records):
    zoe = records.client('Zoë "Z", Li', record_number="007")
    records.client("=Al")
    vault.run(add_scores, zoe, [20, 5])
    vault.run(add_scores, zoe, [9], "gad7")
    shown = vault.run(outcomes)

    data = outcomes_csv(shown, named=True)

    assert data.startswith(b"\xef\xbb\xbfclient,name,")
    gad7, phq9, unscored = csv.DictReader(StringIO(data.decode("utf-8-sig"), ""))
    wanted = {"client": "1", "name": 'Zoë "Z", Li', "record_number": "'007", "first": "20"}
    assert phq9.items() >= (wanted | {"first_date": str(days_ago(7)), "change": "improved"}).items()
    assert (gad7["client"], gad7["change"], gad7["recovered"]) == ("1", "", "")
    assert (unscored["client"], unscored["name"], unscored["questionnaire"]) == ("2", "'=Al", "")
    nameless = outcomes_csv(shown, named=False).decode()
    assert "Zoë" not in nameless and "Al" not in nameless and ",name," not in nameless
