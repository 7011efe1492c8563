import json
import re
import zipfile

import docx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.domain.errors import Refusal
from core.domain.turns import MAX_WORDS, UnknownRoles, require_roles, with_roles
from core.domain.vocabulary import Role
from core.text.transcripts.reading import read_file, read_text

ASKED = "How was the week, Zoë?"
ANSWER = "Hard. Here's the thing: I woke at 3:30 and thought I can’t cope."
NAMED = {
    "typed": f"Session 3 with Zoë\n\nAna Rao: {ASKED}\nZoë Li: {ANSWER}\nAna Rao: Go on.",
    "zoom_vtt": (
        f"WEBVTT\n\n1\n00:00:01.000 --> 00:00:02.000\nAna Rao: {ASKED}\n\n"
        "2\n00:00:02.000 --> 00:00:03.000\nZoë Li: Hard.\n\n"
        f"3\n00:00:03.000 --> 00:00:04.000\nZoë Li: {ANSWER[6:]}\n\n"
        "4\n00:00:04.000 --> 00:00:05.000\nAna Rao: Go on.\n"
    ),
    "zoom_txt": (
        f"[Ana Rao] 10:25:04\n{ASKED}\n\n[Zoë Li] 10:25:09\n{ANSWER}\n\n[Ana Rao] 10:25:20\nGo on."
    ),
    "teams_vtt": (
        f"WEBVTT\n\nab-1/9-0\n00:00:01.000 --> 00:00:02.000\n<v Ana Rao>{ASKED}</v>\n\n"
        f"ab-1/10-0\n00:00:02.000 --> 00:00:03.000\n<v Zoë Li>{ANSWER[:5]}\n{ANSWER[6:]}</v>\n\n"
        "ab-1/11-0\n00:00:04.000 --> 00:00:05.000\n<v Ana Rao>Go on.</v>\n"
    ),
    "teams_old": (
        f"0:0:0.0 --> 0:0:1.250\nAna Rao\n{ASKED}\n\n0:0:2.90 --> 0:0:4.480\nZoë Li\n{ANSWER}\n\n"
        "0:0:5.0 --> 0:0:6.0\nAna Rao\nGo on."
    ),
    "teams_new": (
        "Call with Zoë-Meeting Recording\n\n3 May 2026, 10:00am\n\n49m 2s\n\n"
        f"Ana Rao started transcription\n\nAna Rao   0:04\n{ASKED}\n\nZoë Li   0:09\n{ANSWER}\n\n"
        "Ana Rao   1:00:20\nGo on.\n\nAna Rao stopped transcription"
    ),
    "meet": (
        "Notes\n\nSummary\n\nZoë Li described wanting to give up.\n\nZoë Li: to keep a diary.\n\n"
        f"📖 Transcript\n\n3 May 2026\n\n00:00:00\n\nAna Rao: {ASKED}\n\nZoë Li: {ANSWER}\n\n"
        "00:01:10\n\nAna Rao: Go on.\n\nTranscription ended after 00:49:02\n\n"
        "This editable transcript was computer generated and might contain errors."
    ),
    "otter": (
        f"SUMMARY KEYWORDS\nweek, cope\n\nAna Rao  0:04\n{ASKED}\n\nZoë Li  32:54\n{ANSWER}\n\n"
        "Ana Rao  33:10\nGo on.\n\nTranscribed by https://otter.ai"
    ),
    "whisperx": json.dumps(
        {
            "segments": [
                {"speaker": "Ana Rao", "text": f" {ASKED}"},
                {"speaker": "Zoë Li", "text": ANSWER},
                {"speaker": "Ana Rao", "text": "Go on."},
            ]
        },
        ensure_ascii=False,
        indent=1,
    ),
}
EXPECTED = [("Ana Rao", ASKED), ("Zoë Li", ANSWER), ("Ana Rao", "Go on.")]


def spoken(reading):
    return [(turn.speaker, turn.text) for turn in reading.turns]


def roles(text):
    return [turn.role for turn in read_text(text).turns]


@pytest.mark.parametrize("layout", NAMED)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_every_layout_reads_alike_however_it_was_saved(tmp_path, layout, encoding, newline):
    file = tmp_path / "session"
    file.write_bytes(NAMED[layout].replace("\n", newline).encode(encoding, errors="ignore"))
    reading = read_file(file)
    assert spoken(reading) == EXPECTED
    assert {turn.role for turn in reading.turns} == {None}


@pytest.mark.parametrize("layout", NAMED.keys() - {"whisperx"})
@pytest.mark.parametrize("recase", [str.upper, str.lower])
def test_letter_case_changes_nothing_else(layout, recase):
    expected = [(recase(name), recase(text)) for name, text in EXPECTED]
    assert spoken(read_text(recase(NAMED[layout]))) == expected


@pytest.mark.parametrize("layout", ["typed", "teams_old", "teams_new", "meet"])
def test_word_documents(tmp_path, layout):
    document = docx.Document()
    for paragraph in NAMED[layout].split("\n\n"):
        document.add_paragraph(paragraph)
    document.save(tmp_path / "session.docx")
    assert spoken(read_file(tmp_path / "session.docx")) == EXPECTED


def test_a_word_table_of_speakers(tmp_path):
    document = docx.Document()
    for row, cells in zip(document.add_table(3, 2).rows, EXPECTED, strict=True):
        row.cells[0].text, row.cells[1].text = cells
    document.save(tmp_path / "session.docx")
    assert spoken(read_file(tmp_path / "session.docx")) == EXPECTED


@pytest.mark.parametrize(
    "text",
    [
        "Therapist: Hello.\nClient: Hi.",
        "t: hello\nc: hi",
        "T: Hello.\nP: Hi.",
        "COUNSELLOR : Hello.\n\nPATIENT : Hi.",
        "**Therapist:** Hello.\n**Client:** Hi.",
        "[00:01] Therapist: Hello.\n[00:04] Client: Hi.",
        "Therapist (00:01): Hello.\nClient (00:04): Hi.",
        "Therapist - Hello.\nClient - Hi.",
        "THERAPIST\nHello.\n\nCLIENT\nHi.",
        "Dr Rao (therapist): Hello.\nZoë (client): Hi.",
        "Date: 3 May\nTherapist: Hello\nClient: Hi",
        "Client: Zoë Li\nDate: 3 May\nTherapist: Ana Rao\n\nTherapist: Hello.\nClient: Hi.",
        "Client: Zoë Li\nTherapist: Ana Rao\nSession: 3\nTherapist: Hello.\nClient: Hi.",
    ],
)
def test_labels_that_state_the_role(text):
    turns = read_text(text).turns
    assert [(turn.role, turn.text.lower().strip(".")) for turn in turns] == [
        (Role.THERAPIST, "hello"),
        (Role.CLIENT, "hi"),
    ]


def test_wrapped_lines_and_colons_stay_in_the_turn():
    turns = read_text(
        "T: What did you write?\nC: I filled in the sheet on the train and it went like\n"
        "this: badly.\nThought: I always fail.\nShe said: try again.\nT: I see."
    ).turns
    assert len(turns) == 3
    assert turns[1].text.endswith("this: badly. Thought: I always fail. She said: try again.")


@pytest.mark.parametrize(
    "text",
    [
        "Client cancelled.",
        "S: Low mood.\nO: Tearful.\nA: Worse.\nP: Review in a week.",
        "Mood: low\nSleep: poor\nHousing: at risk\nMoney: tight\nPlan: review",
        "Client: Zoë Li\nDate: 3 May\nTherapist: Ana Rao\n\nShe came late and was low.",
        "Client: Zoë Li\n\nShe came late and was low.",
        "She said: I always fail.\nHer mother said: nonsense.\nShe said: it is true.",
        "Arrived 10:05\nLow all week.\nLeft 10:55",
    ],
)
def test_a_note_is_one_whole_recap(text):
    assert [(turn.role, turn.text) for turn in read_text(text).turns] == [(Role.RECAP, text)]


def test_notes_around_a_dialogue_are_kept_as_the_clinicians():
    text = f"{'She came late and was low. ' * 6}\n\nT: Hello.\nC: Hi.\n\nPlan: review on Friday."
    assert roles(text) == [Role.RECAP, Role.THERAPIST, Role.CLIENT, Role.RECAP]


def test_a_third_voice_is_not_given_to_the_client():
    assert roles("T: Hello.\nC: Hi.\nMother: I want to die.\nT: I see.")[2] is None


def test_a_machine_summary_is_set_aside_in_view():
    assert "Zoë Li described wanting to give up." in read_text(NAMED["meet"]).left_out


def test_unnamed_cues_stay_apart_with_no_role():
    text = (
        "1\n00:00:01,000 --> 00:00:02,000\nHi.\n\n2\n00:00:02,000 --> 00:00:03,000\nx<y <unclear>"
    )
    assert [(t.role, t.text) for t in read_text(text).turns] == [
        (None, "Hi."),
        (None, "x<y <unclear>"),
    ]


def test_people_who_share_a_name_stay_apart():
    assert len(read_text(re.sub("Ana Rao|Zoë Li", "Room 2", NAMED["teams_vtt"])).turns) == 3


def test_one_name_settles_two_speakers():
    turns = read_text(NAMED["typed"]).turns
    with pytest.raises(UnknownRoles):
        require_roles(turns)
    settled = with_roles(turns, {"zoë li": Role.CLIENT})
    assert [turn.role for turn in settled] == [Role.THERAPIST, Role.CLIENT, Role.THERAPIST]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "no speech"),
        (b"WEBVTT\n\n", "no speech"),
        (b"Call\n\nAna started transcription\n\nAna stopped transcription", "no speech"),
        (b"%PDF-1.7", "PDF"),
        (b"PK\x03\x04junk", "Word"),
        (b'{"segments": [{"te', "JSON"),
        (b'// exported\n{"segments": []}', "JSON"),
        (bytes(range(256)), "readable text"),
        (b"{\\rtf1 He has {\\strike no} plan.}", "struck"),
        (b"word " * (MAX_WORDS + 1), "200,000 words"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refusals_name_the_cause(tmp_path, data, cause):
    (tmp_path / "file").write_bytes(data)
    with pytest.raises(Refusal, match=cause):
        read_file(tmp_path / "file")


def test_a_small_archive_that_unpacks_past_the_limit_is_refused(tmp_path):
    with zipfile.ZipFile(tmp_path / "big.docx", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("word/document.xml", b" " * 51_000_000)
    with pytest.raises(Refusal, match="50 MB"):
        read_file(tmp_path / "big.docx")


FRAGMENTS = sorted({line for text in NAMED.values() for line in text.split("\n")} | {"T:", "C: a"})


@given(st.lists(st.sampled_from(FRAGMENTS) | st.text(max_size=30)).map("\n".join))
def test_any_text_gives_turns_or_a_refusal(text):
    try:
        assert all(turn.text.strip() for turn in read_text(text).turns)
    except Refusal as refusal:
        assert str(refusal).endswith(".")


@given(st.sampled_from([b"", b"PK\x03\x04", b"{\\rtf1 ", b"\xff\xfe"]), st.binary(max_size=200))
def test_any_bytes_give_turns_or_a_refusal(tmp_path_factory, start, rest):
    file = tmp_path_factory.getbasetemp() / "any"
    file.write_bytes(start + rest)
    try:
        assert read_file(file).turns
    except Refusal as refusal:
        assert str(refusal).endswith(".")


@pytest.mark.parametrize("padding", ["", " "])
def test_stray_control_codes_do_not_turn_text_into_another_encoding(tmp_path, padding):
    (tmp_path / "file").write_text(
        f"T: {ASKED}{padding}\n\x1b[32mC: Hard.\x1b[0m\n", encoding="utf-8"
    )
    assert spoken(read_file(tmp_path / "file")) == [("T", ASKED), ("C", "Hard.")]
