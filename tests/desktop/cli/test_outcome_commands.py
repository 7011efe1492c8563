from functools import partial
from pathlib import Path

import pytest

from core.vault import audit, copies
from core.vault.vault import Vault
from tests.core.workflows.outcomes.courses import add_scores
from tests.support.records import PASSPHRASE, pdf_text


@pytest.fixture
def zoe(vault, records):
    client_id = records.client("Zoë Li", record_number="007")
    vault.run(add_scores, client_id, [20, 5])
    vault.close()
    return client_id


@pytest.fixture
def outcomes(zoe, ask):
    return partial(ask, "outcomes")


def test_nothing_is_named_unasked_and_only_a_file_of_rows_is_a_copy(outcomes, zoe, location):
    result = outcomes("--pdf", "out.pdf", "--csv", "out.csv").result
    (phq9,), (row,) = result["questionnaires"], result["rows"]
    assert (phq9["instrument"], phq9["paired"], phq9["improved"]) == ("phq9", 1, 1)
    assert (row["record_number"], row["change"], "name" in row) == ("007", "improved", False)
    text = pdf_text(Path("out.pdf").read_bytes())
    assert "Improved 1 of 1" in text and "Zoë" not in text and "007" not in text

    assert outcomes("--names", "--pdf", "named.pdf").result["rows"][0]["name"] == "Zoë Li"
    assert "Zoë Li (007) PHQ-9: 20" in pdf_text(Path("named.pdf").read_bytes())

    vault = Vault.open(location, PASSPHRASE)
    held, logged = vault.run(copies.holding, zoe), vault.run(audit.recent, 50)
    vault.close()
    assert {file.name for file in held} == {"out.csv", "named.pdf"}
    assert [e.client for e in logged if e.action == "export"] == ["Zoë Li", "Zoë Li", ""]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--instrument", "phq10"], "phq9"),
        (["--since", "2026-02-01", "--until", "2026-01-01"], "ends before it begins"),
        (["--pdf", "out", "--csv", "out"], "different names"),
        (["--pdf", "out", "--csv", "pass"], "exists already"),
        (["--csv", "out", "--password-file", "pass"], "Only a PDF"),
    ],
)
def test_a_refusal_names_its_cause_and_writes_nothing(outcomes, arguments, cause):
    assert cause in outcomes(*arguments).said and not Path("out").exists()


def test_a_period_with_nobody_in_it_still_prints(outcomes):
    assert outcomes("--until", "2001-01-01", "--pdf", "out.pdf").result["clients"] == 0
    assert "0 clients, to 1 Jan 2001" in pdf_text(Path("out.pdf").read_bytes())
