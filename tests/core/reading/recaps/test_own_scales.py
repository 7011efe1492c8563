from dataclasses import replace

import pytest

from core.domain.facts import Score
from core.reading.recaps.scores import scores_in
from core.reading.recaps.sorting import sort_recaps
from tests.core.chart.measures.scales import with_own
from tests.support.records import turns

AMONG = with_own(a="WHO-5", b="Sleep", c="PHQ-9 teen", d="Mood", e="DASS (stress)")


@pytest.mark.parametrize(
    ("text", "scores"),
    [
        ("Seen today. who5: 14, GAD-7 8.", [("a", 14), ("gad7", 8)]),
        ("PHQ-9 teen 12. Mood 16/30 today. DASS (stress) = 9", [("c", 12), ("d", 16), ("e", 9)]),
        ("Sleep 5 hours. Sleep 4-5 most nights. Mood 20%. WHO-5 64. WHO-5 3.5", []),
        ("Last week WHO-5 9.\nWHO-5 was 8 at intake", []),
    ],
)
def test_a_plainly_written_total_needs_no_model(text, scores):
    found = scores_in(sort_recaps(turns(text), None), AMONG)
    assert [each.fact for each in found] == [Score(*score) for score in scores]


def test_a_marked_total_is_never_taken_for_the_scale_before_it(toolkit):
    text = toolkit.sorter.taught("score | GAD-7 not done, WHO-5 up from 9 to [[total: 14]].")
    sentences = sort_recaps(turns(text), toolkit.sorter)
    assert [each.fact for each in scores_in(sentences, AMONG)] == [Score("a", 14)]
    assert scores_in(sentences, AMONG | {"a": replace(AMONG["a"], retired=True)}) == []
