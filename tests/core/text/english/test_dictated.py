import pytest

from core.text.english.dictated import as_typed


@pytest.mark.parametrize(
    ("heard", "typed"),
    [
        (
            "Low mood, full stop. she slept comma ate well. Full stop.",
            "Low mood. She slept, ate well.",
        ),
        ("Plan, colon, swim. New line. risk colon none", "Plan: swim.\nRisk: none"),
        ("Done. New paragraph, next.", "Done.\n\nNext."),
        (
            "She said, open quote, I am useless, close quote, full stop.",
            "She said, “I am useless”.",
        ),
        ("Slept well, period. Ate.", "Slept well. Ate."),
        ("Um, her PHQ 9 is, er, 14 and GAD712.", "her PHQ-9 is 14 and GAD-7 12."),
        ("Sertraline 50 milligrams", "Sertraline 50 mg"),
    ],
)
def test_spoken_marks_are_typed(heard, typed):
    assert as_typed(heard) == typed


@pytest.mark.parametrize(
    "words",
    [
        "Missed her period.",
        "A long period of leave.",
        "Father died of colon cancer.",
        "Has a new line manager.",
        "Went to the ER, in a coma.",
        "Commands and summers.",
    ],
)
def test_the_same_words_in_their_own_sense_stay(words):
    assert as_typed(words) == words
