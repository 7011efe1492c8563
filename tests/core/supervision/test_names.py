from core.chart.clients import Details
from core.supervision.names import identifiers
from tests.support.records import turns


def test_a_promise_a_weekday_and_a_scale_are_not_names_but_a_man_called_will_is():
    note = "GAD7 13, RSES 11. Rowed with Dan on NYE. Plan: Will phone her Thurs."
    assert identifiers(turns(note), Details("Bo Ray", True)) == ["Dan"]
    assert "Will" in identifiers(turns("Will phones her daily."), Details("Bo Ray", True))
