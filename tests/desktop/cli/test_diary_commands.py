from datetime import date

from tests.support.records import days_ago


def test_booking_listing_and_exporting(ask, tmp_path):
    ask("client", "add", "Zoë Li", "--suggestions", "off")
    book, file = ("book", "--client", "zoë li", "--date"), tmp_path / "diary.ics"
    series = ask(*book, days_ago(7), "--time", "9:30", "--repeat", "weekly", "--times", 3).result
    assert [each["date"] for each in series["booked"]] == [str(days_ago(n)) for n in (7, 0, -7)]
    assert "--anyway" in ask(*book, date.today(), "--time", "10:00").said
    assert "--times" in ask(*book, date.today(), "--repeat", "weekly").said
    ask(*book, date.today(), "--call", "--note", "About sleep")
    bookings = ask("diary").result["bookings"]
    listed = [(each["kind"], each["time"], each["minutes"]) for each in bookings]
    assert listed == [("call", None, 10), ("appointment", "09:30", 50)]
    due = ask("due").result["due"]
    assert (due[0]["what"], due[-1]["kind"]) == ("Call: About sleep", "write_up")
    assert ask("diary", "--ics", file).result["events"] == 4
    assert "Zoë" not in file.read_text("utf-8")
    assert "--force" in ask("diary", "--ics", file, "--names").said
    ask("diary", "--ics", file, "--names", "--force")
    assert "Zoë Li" in file.read_text("utf-8")
