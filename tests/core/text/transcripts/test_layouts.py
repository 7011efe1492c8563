import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.domain.errors import Refusal
from core.domain.turns import with_roles
from core.domain.vocabulary import Role
from core.text.transcripts.reading import read_file, read_text
from tests.support.layouts import LAYOUTS, saved

WORDS = [
    "What has kept you up?",
    "The rent, mostly. I lie there until 3:30.",
    "Do you ever feel like giving up?",
    "Yes. I have thought about the river.",
]


def said_by(one, other):
    return list(zip([one, other] * 2, WORDS, strict=True))


def spoken(reading):
    return [(turn.speaker, turn.text) for turn in reading.turns]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_speakers_are_found_from_the_files_own_structure(tmp_path, layout):
    said = said_by("Ida Brandt", "Tom Osei")
    assert spoken(read_file(saved(tmp_path, LAYOUTS[layout](said)))) == said


@pytest.mark.parametrize(
    "layout", ["colon", "chat", "srt", "time and name", "bracketed name above", "word table", "csv"]
)
@pytest.mark.parametrize(
    "label",
    [
        "Me",
        "I",
        "447700900123",
        "+1 555-010-2233",
        "Tom (work laptop)",
        "t.osei@example.org",
        "王芳",
    ],
)
def test_a_speaker_may_be_any_label(tmp_path, layout, label):
    said = said_by("Ida Brandt", label)
    assert spoken(read_file(saved(tmp_path, LAYOUTS[layout](said)))) == said


def test_numbered_turns_are_two_speakers():
    text = "\n".join(f"{'TC'[n % 2]}{n // 2 + 1}: {words}" for n, words in enumerate(WORDS))
    assert [turn.role for turn in read_text(text).turns] == [Role.THERAPIST, Role.CLIENT] * 2


@pytest.mark.parametrize(
    "form", ["0:0{n}\n{words}\n", "[00:0{n}.0 --> 00:0{n}.9] {words}", "{words}"]
)
def test_dialogue_with_no_names_is_not_a_recap(form):
    text = "\n".join(form.format(n=n, words=words) for n, words in enumerate(WORDS))
    assert [(turn.role, turn.text) for turn in read_text(text).turns] == [(None, w) for w in WORDS]


@pytest.mark.parametrize("layout", ["colon", "srt", "vtt voices", "word table", "whisper.cpp"])
def test_speech_with_no_speaker_is_joined_to_nobodys(tmp_path, layout):
    said = [*said_by("Ida", "Tom")[:3], ("", WORDS[3]), ("Ida", "Thank you."), ("Tom", "Okay.")]
    content = LAYOUTS[layout](said)
    if isinstance(content, str):
        content = re.sub(r"(?m)^(\[\])?: |<v >: ", "", content)
    turns = read_file(saved(tmp_path, content)).turns
    assert [turn.text for turn in turns] == [words for _, words in said]
    assert with_roles(turns, {"Ida": Role.THERAPIST})[3].role is None


def test_a_cue_that_finishes_a_sentence_stays_with_its_speaker():
    said = [("Ida", "And then?"), ("Tom", "I got as far as"), ("", "the door."), ("Ida", "I see.")]
    text = LAYOUTS["srt"](said).replace("[]: ", "")
    assert spoken(read_text(text))[1] == ("Tom", "I got as far as the door.")


def test_a_segment_is_cut_where_its_words_change_speaker():
    words = [
        {"word": w, "speaker": s} for w, s in zip("Why? I give up.".split(), "ABBB", strict=True)
    ]
    text = json.dumps({"segments": [{"text": "Why? I give up.", "speaker": "A", "words": words}]})
    assert spoken(read_text(text)) == [("A", "Why?"), ("B", "I give up.")]


def test_captions_that_light_up_each_word_give_each_sentence_once():
    said = said_by("Ida", "Tom")
    lit = [(who, words.replace(w, f"<u>{w}</u>", 1)) for who, words in said for w in words.split()]
    assert spoken(read_text(LAYOUTS["srt"](lit))) == said


def test_a_header_and_a_pause_are_listed_as_left_out():
    header = "Made with Scribe\nAudio file: ./four.mp3\n\n"
    reading = read_text(header + LAYOUTS["colon"](said_by("S00", "S01")))
    assert (spoken(reading), reading.left_out) == (said_by("S00", "S01"), header.split("\n")[:2])
    paused = read_text(
        LAYOUTS["vtt voices"](said_by("S00", "S01"))
        + "\n\n00:09.0 --> 00:10.0\n<v >(9 seconds pause)"
    )
    assert (spoken(paused), paused.left_out) == (said_by("S00", "S01"), ["(9 seconds pause)"])


def test_a_line_of_the_note_above_a_dialogue_is_kept():
    reading = read_text(
        "Date: 3 May\nRisk: SI, has tablets\n\n" + LAYOUTS["colon"](said_by("T", "C"))
    )
    assert (reading.turns[0].role, reading.turns[0].text) == (Role.RECAP, "Risk: SI, has tablets")


@pytest.mark.parametrize(
    "text",
    [
        "Gran: says he is up all night.\nUncle: thinks it is a phase.\nGran: wants a letter.",
        "Client: Tom Osei\nRisk: +SI\n\nPt: c/o poor sleep.\nTh: reviewed diary.\nPlan: Friday.",
        "Situation: Bus\nThought: They stare at me\nFor: one did\nAgainst: most read\n" * 2,
        "09:10 Voicemail from client.\n09:20 Called back, no answer.\n09:45 Informed the lead.",
        "Low again. Asked “Why do you stay? What would you lose?” and she wept.",
    ],
)
def test_what_the_clinician_reports_of_people_is_one_recap(text):
    assert [(turn.role, turn.text) for turn in read_text(text).turns] == [
        (Role.RECAP, text.strip())
    ]


def test_two_clients_have_no_role_until_the_user_says_whose_chart_it_is():
    text = "Therapist: Who first?\nClient 1: I slept.\nClient 2: I did not.\nClient 1: True."
    assert [turn.role for turn in read_text(text).turns] == [Role.THERAPIST, None, None, None]
    assert all(turn.role for turn in read_text("T: Well?\nClient: Bad.\nT: Oh?\nCl: Yes.").turns)


@pytest.mark.parametrize(
    ("speakers", "roles"),
    [("TICI", "TTCC"), ("TITI", "TCTC"), ("TCIT", "TCCT")],
)
def test_an_interpreter_speaks_for_whoever_they_interpret(speakers, roles):
    names = {"T": "Therapist", "C": "Client", "I": "Interpreter"}
    turns = read_text(
        "\n".join(f"{names[s]}: {w}" for s, w in zip(speakers, WORDS, strict=True))
    ).turns
    settled = with_roles(turns, {"Interpreter": Role.OTHER})
    assert "".join(turn.role[0].upper() for turn in settled) == roles


MARKED = st.integers(0, 10**6).map(lambda n: "zq" + "".join("bdfgkmnpvw"[int(d)] for d in str(n)))
SENTENCES = st.builds(
    str.format,
    st.sampled_from(
        ["I {}.", "Do you {}?", "{}", "Plan: {}", "says {}", "({})", "at 3:30 {} -", "T: {}"]
    ),
    MARKED,
)
SPEAKERS = st.sampled_from(["Ida", "Client", "T", "Me", "Plan", "", "555 0101", "Tom (phone)"])


@pytest.mark.parametrize("layout", LAYOUTS)
@settings(max_examples=25)
@given(
    said=st.lists(st.tuples(SPEAKERS, SENTENCES), min_size=1, max_size=7),
    strays=st.lists(
        st.tuples(
            st.integers(0, 30), st.sampled_from(["{}", "\n{}\n", "NOTE {}", "# {}"]), SENTENCES
        ),
        max_size=3,
    ),
)
def test_every_word_is_in_a_turn_or_listed_as_left_out(tmp_path_factory, layout, said, strays):
    content, planted = LAYOUTS[layout](said), " ".join(words for _, words in said)
    if isinstance(content, str) and not content.startswith("{"):
        lines = content.split("\n")
        for place, form, words in strays:
            lines.insert(place, form.format(words))
        content = planted = "\n".join(lines)
    try:
        reading = read_file(saved(tmp_path_factory.getbasetemp(), content))
    except Refusal as refusal:
        assert "no speech" in str(refusal)
        return
    kept = " ".join([*(f"{turn.speaker} {turn.text}" for turn in reading.turns), *reading.left_out])
    assert {*re.findall(r"zq\w+", planted)} <= {*re.findall(r"zq\w+", kept)}
