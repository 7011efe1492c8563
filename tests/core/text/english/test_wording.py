import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.text.english.feelings import feeling_in
from core.text.english.third_person import as_note
from core.text.english.trim import trim
from core.text.english.words import NEGATIONS, numbers, words_of


@pytest.mark.parametrize(
    ("spoken", "trimmed"),
    [
        ("So, um, I-I went to the, to the shop, you know.", "I went to the shop"),
        ("No, I had had enough.", "No, I had had enough."),
        ("It was so-so, maybe 50-50.", "It was so-so, maybe 50-50."),
        (
            "When you say it like that, that sounds easy.",
            "When you say it like that, that sounds easy.",
        ),
        ("I like her.", "I like her."),
        ("Um.", "Um."),
        ("Mm, the cut was 5 mm deep.", "the cut was 5 mm deep."),
    ],
)
def test_trimming(spoken, trimmed):
    assert trim(spoken) == trimmed


@pytest.mark.parametrize(
    ("spoken", "note"),
    [
        ("I don't sleep, and I was late twice.", "Doesn't sleep, and they were late twice."),
        (
            "Um, I've been drinking more since my divorce.",
            "Has been drinking more since their divorce.",
        ),
        ("Sometimes I cry at work.", "Sometimes cries at work."),
        ("I go home and drink.", "Says they go home and drink."),
        ("My boss hates me.", "Says their boss hates them."),
        ("I was diagnosed with ME.", "“I was diagnosed with ME.”"),
        ("I have bipolar I disorder.", "“I have bipolar I disorder.”"),
        ("She said I was lazy.", "“She said I was lazy.”"),
        ("I think they hate me.", "“I think they hate me.”"),
    ],
)
def test_the_third_person_is_used_only_where_it_is_safe(spoken, note):
    assert as_note(spoken) == note


WORDS = "I I'm my not never don't um, so, like, you know, two 10 Ana sleep the and was".split()


@given(st.lists(st.sampled_from(WORDS), min_size=1, max_size=14).map(" ".join))
def test_rewording_by_rule_keeps_every_negation_and_number(spoken):
    kept = as_note(f"{spoken} today")
    assert numbers(kept) == numbers(spoken)
    assert NEGATIONS & {*words_of(kept)} == NEGATIONS & {
        *words_of(spoken.replace("don't know,", ""))
    }


@pytest.mark.parametrize(
    ("spoken", "feeling"),
    [
        ("I wasn't angry.", ""),
        ("I don’t feel sad.", ""),
        ("I'm not really angry, just hurt.", "hurt"),
        ("No, anxious.", "anxious"),
    ],
)
def test_a_denied_feeling_is_not_felt(spoken, feeling):
    assert feeling_in(spoken) == feeling
