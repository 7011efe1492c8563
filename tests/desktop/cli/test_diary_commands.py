import json
from datetime import date

import pytest

from desktop.cli.commands import run
from tests.support.records import PASSPHRASE, days_ago


@pytest.fixture
def cli(capsys, tmp_path, location):
    """Gives what a command prints for a vault with one client, or its complaint if it fails."""
    (tmp_path / "pass").write_text(PASSPHRASE)

    def cli(*arguments):
        status = run([*map(str, arguments), "--passphrase-file", str(tmp_path / "pass")])
        out, err = capsys.readouterr()
        return err if status else json.loads(out)

    cli("client", "add", "Zoë Li", "--suggestions", "off")
    return cli


def test_booking_listing_and_exporting(cli, tmp_path):
    book, file = ("book", "--client", "zoë li", "--date"), tmp_path / "diary.ics"
    series = cli(*book, days_ago(7), "--time", "9:30", "--repeat", "weekly", "--times", 3)
    assert [each["date"] for each in series["booked"]] == [str(days_ago(n)) for n in (7, 0, -7)]
    assert "--anyway" in cli(*book, date.today(), "--time", "10:00")
    assert "--times" in cli(*book, date.today(), "--repeat", "weekly")
    cli(*book, date.today(), "--call", "--note", "About sleep")
    listed = [(each["kind"], each["time"], each["minutes"]) for each in cli("diary")["bookings"]]
    assert listed == [("call", None, 10), ("appointment", "09:30", 50)]
    due = cli("due")["due"]
    assert (due[0]["what"], due[-1]["kind"]) == ("Call: About sleep", "write_up")
    assert cli("diary", "--ics", file)["events"] == 4 and "Zoë" not in file.read_text("utf-8")
    assert "--force" in cli("diary", "--ics", file, "--names")
    cli("diary", "--ics", file, "--names", "--force")
    assert "Zoë Li" in file.read_text("utf-8")
