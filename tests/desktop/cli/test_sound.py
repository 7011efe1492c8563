import wave
from pathlib import Path

import numpy as np
import pytest

from desktop.sound.files import stretches_of
from models.errors import ModelError
from models.progress import quietly
from models.speech.values import RATE
from tests.support.hearing import FILES

TALK, RECAP = str(FILES / "talk.m4a"), str(FILES / "recap.mp3")


def wav(file, data, rate=RATE, width=2, channels=1):
    with wave.open(str(file), "wb") as out:
        out.setparams((channels, width, rate, 0, "NONE", ""))
        out.writeframes(data)
    return Path(file)


def decoded(file):
    return np.concatenate([*stretches_of(file, quietly, "")])


@pytest.mark.parametrize(
    ("rate", "width", "channels"), [(8000, 1, 1), (44100, 2, 2), (48000, 3, 1)]
)
def test_a_wav_file_reads_the_same_however_it_was_saved(tmp_path, rate, width, channels):
    def tone(rate):
        return np.sin(2 * np.pi * 220 * np.arange(rate) / rate) / 2

    levels = np.repeat(tone(rate) * 2 ** (8 * width - 1) + 128 * (width == 1), channels)
    data = levels.astype("<i4").view(np.uint8).reshape(-1, 4)[:, :width].tobytes()
    sound = decoded(wav(tmp_path / "Zoë #1?%20.WAV", data, rate, width, channels))
    assert np.abs(sound / 2**15 - tone(RATE))[100:-100].max() < 0.02


def test_a_damaged_or_over_long_file_is_refused_by_its_cause(tmp_path):
    whole = wav(tmp_path / "whole.wav", bytes(20 * RATE)).read_bytes()
    files = {
        "empty.mp3": (b"", "damaged"),
        "words.wav": (b"Not sound at all.", "damaged"),
        "cut.wav": (whole[: len(whole) // 2], "breaks off"),
        "cut.mp3": (Path(RECAP).read_bytes()[:30_000], "breaks off"),
        "long.wav": (wav(tmp_path / "x", bytes(11_000_000), 1000, 1).read_bytes(), "three hours"),
    }
    for name, (data, cause) in files.items():
        (tmp_path / name).write_bytes(data)
        with pytest.raises(ModelError, match=cause):
            decoded(tmp_path / name)


def test_sound_needs_its_model(cli):
    status, _, said = cli("read", TALK)
    assert status == 1 and "models get speech" in said


def test_read_and_draft_take_sound_and_noise_gives_no_words(cli, real_home):
    hiss = np.random.default_rng(1).normal(0, 3000, 20 * RATE).astype(np.int16)
    quiet = [wav("hiss.wav", hiss.tobytes()), wav("silence.wav", bytes(20 * RATE))]
    _, (talk, *nothing), _ = cli("read", TALK, *map(str, quiet), "--client-speaker", "Speaker 2")
    assert [turn["role"] for turn in talk["turns"]] == ["therapist", "client"] * 3
    times = [time for turn in talk["turns"] for time in (turn["start"], turn["end"])]
    assert times == sorted(times) and [each["turns"] for each in nothing] == [[], []]
    _, (note, empty), _ = cli("draft", RECAP, "hiss.wav", "--document", "soap")
    risk = next(each for each in note["sections"] if each["title"] == "Risk assessment")
    assert "denies suicidal thoughts" in risk["entries"][0]["text"]
    assert empty == {"error": "No speech was heard in this sound."}


def test_import_asks_for_consent_and_keeps_sound_only_with_its_session(in_vault, real_home):
    in_vault("init")
    in_vault("client", "add", "Zoë", "--suggestions", "off")
    command = ("import", TALK, "--client", "Zoë", "--date", "2026-03-02")
    assert "consent to recording" in in_vault(*command)[2]
    assert "--client-speaker" in in_vault(*command, "--recording-agreed")[2]
    assert not any(Path("v/sound").iterdir())
    _, (session,), said = in_vault(*command, "--client-speaker", "Speaker 2")
    assert (
        session["turns"] == 6 and "deleted when you sign" in said and any(Path("v/sound").iterdir())
    )
