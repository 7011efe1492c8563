import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.domain.turns import Turn
from core.domain.vocabulary import Role
from core.reading.risk.windows import WINDOW_BYTES, windows_of
from core.text.english.shorthand import risk_spelled_out
from tests.support.records import turns

PIECES = ["word ", "End. ", "\n", "😀", "王" * 40, "x" * 99, " ", "HI " * 60, "q9 1 " * 40, "☐"]
TEXTS = st.lists(st.sampled_from(PIECES), max_size=30).map("".join)
ROLES = st.sampled_from([Role.CLIENT, Role.THERAPIST, Role.RECAP, Role.LEFT_OUT])


@given(st.lists(st.builds(Turn, st.just(""), ROLES, TEXTS), max_size=5))
def test_windows_hold_all_that_could_disclose_and_fit_the_encoder(talk):
    windows = windows_of(talk)
    spans = {line.span for window in windows for line in window.lines}
    covered = {(span.turn, n) for span in spans for n in range(span.start, span.end)}
    for index, turn in enumerate(talk):
        if turn.role is not Role.THERAPIST:
            assert covered >= {(index, n) for n, c in enumerate(turn.text) if not c.isspace()}
    for window in windows:
        text = window.passage.text
        assert len(text.replace(" ", "").encode()) <= WINDOW_BYTES
        assert [text[a:b] for a, b in window.ranges] == [line.plain for line in window.lines]


def test_an_answer_always_shares_a_window_with_its_question():
    talk = turns(
        "\n".join(f"T: Is it {n}, and {'so ' * (n % 40)}on?\nC: Yes {n}." for n in range(90))
    )
    texts = [window.passage.text for window in windows_of(talk)]
    assert all(any(f"on? Client: Yes {n}." in text for text in texts) for n in range(90))


@pytest.mark.parametrize(
    ("typed", "plain"),
    [
        ("c/o SI/DSH", "complains of suicidal thoughts or self-harm"),
        ("+SI, HI-", "has suicidal thoughts, no thoughts of harming others"),
        ("-SI since Monday", "-SI since Monday"),
        ("[x] SI [ ] SH", "suicidal thoughts; no self-harm"),
        ("SI ☐ SH ☑", "no suicidal thoughts; self-harm"),
        ("SI ☐ HI ☒ (his ex)", "no suicidal thoughts; thoughts of harming others (his ex)"),
        ("SI: ☐ No ☒ Yes ☐ Unknown", "suicidal thoughts: Yes"),
        ("SI: ☒ Y ☐ N Plan: ☐ Y ☒ N", "suicidal thoughts: yes; Plan:; no"),
        ("□ SI with plan last night", "□ suicidal thoughts with plan last night"),
        ("Risk: -SI with plan", "Risk: -SI with plan"),
        ("Item 9 (0-3): 2", "has thoughts of being better off dead"),
        ("Q9 0→3", "has thoughts of being better off dead"),
        ("q9 0/3", "no thoughts of being better off dead"),
        ("Bjørn, sertraline OD, 32 psi, d*** it", "Bjørn, sertraline OD, 32 psi, d*** it"),
        ("SI: ☐ Yes ☒ No", "suicidal thoughts: No"),
        ("SI Y ☒ N ☐", "suicidal thoughts yes"),
        ("SI: ☒ No ☐ Yes but cut last night", "suicidal thoughts: No; but cut last night"),
        ("SI: ☒ No ☐ Yes - wrote a note", "suicidal thoughts: No; wrote a note"),
        ("Q9: 0", "no thoughts of being better off dead"),
        ("item nine was 3", "has thoughts of being better off dead"),
        ("50mg OD, took an OD", "50mg OD, took an overdose"),
        ("su1c1dal, want to d**, f*** it", "suicidal, want to die, f*** it"),
        ("ran 5 kms", "ran 5 kms"),
    ],
)
def test_shorthand_is_spelled_out_before_it_is_read(typed, plain):
    assert risk_spelled_out(typed) == plain
