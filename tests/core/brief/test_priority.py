import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.brief.priority import priorities


def parts(priority):
    return [
        round(x, 3)
        for x in (priority.recency, priority.frequency, priority.severity, priority.score)
    ]


def test_the_worked_example():
    scored = priorities([{"labeling": 4}, {"labeling": 3}, {"labeling": 2}, {"mind_reading": 5}])
    assert parts(scored["labeling"]) == [0.707, 1, 0.5, 0.736]
    assert parts(scored["mind_reading"]) == [1, 0.333, 1, 0.778]


def test_frequency_looks_back_eight_sessions_and_severity_three():
    assert priorities([{"a": 3}, *[{}] * 8])["a"].frequency == 0
    assert priorities([{"a": 5}, *[{"a": 1}] * 3])["a"].severity == 0


SESSIONS = st.lists(st.dictionaries(st.sampled_from("abc"), st.integers(1, 5)), max_size=12)


@given(SESSIONS, st.tuples(*[st.integers(0, 4)] * 3))
def test_a_score_lies_between_its_parts(sessions, weights):
    for priority in priorities(sessions, weights).values():
        three = (priority.recency, priority.frequency, priority.severity)
        assert 0 <= min(three) <= max(three) <= 1
        assert priority.score == pytest.approx(min(max(priority.score, min(three)), max(three)))
