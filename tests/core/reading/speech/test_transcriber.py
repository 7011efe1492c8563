from dataclasses import replace

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from core.domain.turns import Span
from core.reading.speech.by_ear import Soundtrack
from core.reading.speech.dictation import Dictation
from core.reading.speech.hints import hint_for
from core.reading.speech.whole_sound import heard_in, turns_in
from models.speech.values import RATE
from tests.support.hearing import ToneEars, silence

REMARKS = st.lists(
    st.tuples(st.integers(1, 120), st.sampled_from([0.0, 0.6, 2.0, 12.0])), min_size=1, max_size=5
)


def heard(ears, *parts, piece=7 * RATE):
    sound = np.concatenate(parts)
    return [*heard_in(np.split(sound, range(piece, len(sound), piece)), ears, "")]


@settings(max_examples=25)
@given(REMARKS, st.integers(RATE // 3, 40 * RATE))
def test_every_word_comes_once_at_its_time_however_the_sound_arrives(remarks, piece):
    ears = ToneEars()
    parts = [ears.say(" ".join(f"w{n}" for n in range(k)), pause=pause) for k, pause in remarks]
    sound = np.concatenate(parts)
    words = [w for h in heard(ears, sound, piece=piece) for p in h.phrases for w in p.words]
    assert [word.text.strip() for word in words] == ears.words
    middles = [sound[round((word.start + word.end) / 2 * RATE)] // 4 for word in words]
    assert middles == [*range(1, len(words) + 1)]


def test_silence_never_reaches_the_model():
    assert turns_in(heard(ears := ToneEars(), silence(200))) == [] and ears.hints == []


def test_voices_are_told_apart_and_counted():
    ears, long = ToneEars(), "one two three four five six seven eight nine ten."
    for voices in ([1, 1, 1], [2, 0, 2, 0], [0, 1, 2, 0, 1, 2]):
        turns = turns_in(heard(ears, *(ears.say(long, voice) for voice in voices)))
        numbers = {voice: n for n, voice in enumerate(dict.fromkeys(voices), start=1)}
        expected = [f"Speaker {numbers[voice]}" for voice in voices]
        assert [turn.speaker for turn in turns] == expected[: 1 if len(numbers) == 1 else None]


def test_someone_who_says_little_is_still_found_if_the_clinician_says_that_two_spoke():
    ears, long = ToneEars(), "one two three four five six seven eight nine ten. " * 3
    stretches = heard(ears, ears.say(long), ears.say("And how was that for you?", 1))
    assert [turn.speaker for turn in turns_in(stretches, 2)] == ["Speaker 1", "Speaker 2"]


def test_doubts_are_weighty_words_and_sound_with_no_text_and_a_correction_settles_one():
    ears = ToneEars()
    said = ears.say("She is ~not on ~sertraline ~50 mg."), ears.say("… " * 12), ears.say("Fine.")
    (turn,) = turns_in(stretches := heard(ears, *said))
    kinds = [doubt.kind for doubt in Soundtrack([turn], stretches).doubts()]
    assert kinds[:3] == ["negation", "drug name", "number"] and "gave no text" in kinds[3]
    track = Soundtrack([replace(turn, text=f"Well, {turn.text.replace('50', '150')}")], stretches)
    assert [doubt.span.quote for doubt in track.doubts() if doubt.span] == ["not", "sertraline"]
    start, end = track.stretch_of(Span(0, 13, 16, "not"))
    assert (round(start, 1), round(end, 1)) == (0.4, 1.4)


def test_dictation_shows_words_before_the_pause_and_never_repeats_them():
    ears = ToneEars()
    dictation = Dictation(ears, "")
    assert dictation.hear(ears.say("Mood low", pause=0.2)).text == "Mood low"
    assert dictation.hear(ears.say("full stop", pause=5)).text == "Mood low."
    last = dictation.hear(ears.say("PHQ9 ~14"), is_last=True)
    assert last.text == "Mood low. PHQ-9 14"
    assert [last.text[start:end] for start, end in last.doubts] == ["14"]


def test_the_hint_has_names_and_medicines_but_no_dose():
    hint = hint_for("Siobhán O'Neill", "quetiapine 25mg", dictated=True)
    assert "Siobhán" in hint and "Quetiapine" in hint and "25" not in hint
