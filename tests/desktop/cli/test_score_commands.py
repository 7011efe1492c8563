import json

from typer.testing import CliRunner

from core.chart.measures.catalogue import save_scale
from desktop.cli.score_commands import app
from tests.core.chart.measures.scales import RSES
from tests.support.records import PASSPHRASE


def test_a_scale_of_ones_own_goes_by_its_name(records, vault, tmp_path):
    records.client("Zoë Li")
    vault.run(save_scale, None, RSES)
    vault.close()
    (secret := tmp_path / "secret").write_text(PASSPHRASE, "utf-8")
    (file := tmp_path / "scores.csv").write_text("Date,Esteem,PCL-5\n2026-03-14,12,45")
    options = ["--client", "Zoë Li", "--column", "Esteem=rses", "--passphrase-file", str(secret)]
    printed = json.loads(CliRunner().invoke(app, [str(file), *options]).stdout)
    assert printed["columns"] == {"Date": "date", "Esteem": "RSES", "PCL-5": "pcl5"}
    assert [each["score"] for each in printed["scores"]] == [
        "RSES 12 (higher is better)",
        "PCL-5 45",
    ]
