import pytest

from core.domain.recap import PLACE_OF_KIND
from core.reading.recaps.surroundings import in_their_surroundings


def kinds_of(*sentences):
    odds = [dict.fromkeys(PLACE_OF_KIND, 1e-5) | each for each in sentences]
    return [max(each, key=each.get) for each in in_their_surroundings(odds)]


def test_who_will_take_the_tablets_away_is_a_safeguard_only_among_sentences_on_risk():
    doubtful = {"homework": 0.88, "safeguard": 0.05}
    assert kinds_of({"safeguard": 1}, doubtful, {"risk_view": 1})[1] == "safeguard"
    assert kinds_of({"problem": 1}, doubtful, {"plan": 1})[1] == "homework"


@pytest.mark.parametrize(
    ("odds", "kind"),
    [({"danger": 0.6, "safeguard": 0.4}, "danger"), ({"problem": 0.8, "danger": 0.2}, "problem")],
)
def test_neighbours_neither_hide_a_risk_nor_make_one(odds, kind):
    assert kinds_of({"safeguard": 1}, odds, {"denial": 1})[1] == kind


def test_bare_homework_is_reviewed_before_the_work_and_set_after_it():
    bare = {"review": 0.7, "homework": 0.3}
    assert kinds_of(bare, {"intervention": 1}, bare) == ["review", "intervention", "homework"]


def test_an_event_is_part_of_the_case_only_at_an_intake():
    event = {"situation": 0.8, "onset": 0.1}
    assert kinds_of({"background": 1}, event, {"history": 1}, {"goal": 1})[1] == "onset"
    assert kinds_of({"score": 1}, event, {"intervention": 1})[1] == "situation"
