import pytest

from core.chart.homework import Task
from core.chart.techniques import Use
from core.domain.errors import Refusal
from core.guided import closing
from core.guided.working_memory import Working

WORKING = Working(protocol="cbt", distortion="labeling")


def test_a_time_is_offered_as_homework_only_with_its_task():
    def task(**facts):
        return closing.offer_from(Working(protocol="cbt", facts=facts)).task

    assert task(when="Monday") == Task("")
    assert task(task="Swim", when="Monday", prediction="Dull") == Task("Swim; Monday", "Dull")


def test_confirmed_techniques_are_aimed_at_the_pattern_in_hand():
    ticks = {Use("continuum"): True, Use("experiment"): False, Use("exceptions"): True}
    assert closing.confirmed_uses(WORKING, ticks, Use("continuum", None, 90, 40)) == [
        Use("continuum", "labeling", 90, 40),
        Use("exceptions", "labeling"),
    ]


@pytest.mark.parametrize("technique", ["", "continuum"])
def test_ratings_need_a_technique_that_was_delivered(technique):
    with pytest.raises(Refusal):
        closing.confirmed_uses(WORKING, {Use("continuum"): False}, Use(technique, None, 90, 40))
