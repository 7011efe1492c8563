"""How long transcription takes, and how much memory."""

import subprocess
import sys
import tempfile
import time
import wave
from contextlib import closing, suppress
from pathlib import Path

import numpy as np
import psutil

from benchmarks.speech.accuracy import hint_of, sound_of, stretches, truth_of
from core.reading.speech.dictation import Dictation
from core.reading.speech.whole_sound import heard_in, turns_in
from core.tasks.toolkit import LocalToolkit
from models.speech.values import RATE

_DICTATED_SECONDS = 120


def against_the_pipeline(folder: Path) -> None:
    """Both models are loaded and warm. The pipeline is timed as it comes, and at its leanest."""
    from transformers import pipeline

    file = min(folder.glob("conversation-*.wav"))
    sound = sound_of(file)
    with closing(LocalToolkit()) as toolkit:
        theirs = pipeline("automatic-speech-recognition", str(toolkit.store.speech().parent))
        wave_form = (sound / 2**15).astype(np.float32)
        theirs(wave_form[:RATE])
        [*heard_in([sound[: 5 * RATE]], toolkit.ears(), "")]
        greedy = {"return_timestamps": True, "generate_kwargs": {"num_beams": 1}}
        works = {
            "ours, with word times and speakers": lambda: turns_in(
                [*heard_in(stretches(sound), toolkit.ears(), hint_of(truth_of(file)))]
            ),
            "the pipeline, greedy": lambda: theirs(wave_form, **greedy),
            "the pipeline, as it comes": lambda: theirs(wave_form, return_timestamps=True),
        }
        for name, work in works.items():
            began = time.perf_counter()
            work()
            print(
                f"{name}: {time.perf_counter() - began:.1f} s for {len(sound) / RATE:.0f} s",
                flush=True,
            )


def after_stop(folder: Path) -> None:
    """The sound comes no faster than it is spoken, and is read as the window reads it."""
    file = max(folder.glob("dictation-*.wav"), key=lambda each: each.stat().st_size)
    sound = np.resize(sound_of(file), _DICTATED_SECONDS * RATE)
    with closing(LocalToolkit()) as toolkit:
        dictation, given, first = Dictation(toolkit.ears(), hint_of(truth_of(file))), 0, None
        began = time.perf_counter()
        while given < len(sound):
            time.sleep(max((given / RATE + 0.5) - (time.perf_counter() - began), 0))
            spoken = min(round((time.perf_counter() - began) * RATE), len(sound))
            text = dictation.hear(sound[given:spoken], is_last=spoken == len(sound)).text
            given, first = spoken, first or (text and time.perf_counter() - began)
        waited = time.perf_counter() - began - _DICTATED_SECONDS
    print(f"first words after {first:.1f} s from a cold start; all {waited:.1f} s after Stop")


def memory(folder: Path) -> None:
    """The peak of `read` and its child processes, on the conversations played over and over."""
    talk = np.concatenate([sound_of(file) for file in sorted(folder.glob("conversation-*.wav"))])
    for minutes in (10, 180):
        with tempfile.TemporaryDirectory() as scratch:
            with wave.open(file := f"{scratch}/long.wav", "wb") as out:
                out.setparams((1, 2, RATE, 0, "NONE", ""))
                out.writeframes(np.resize(talk, minutes * 60 * RATE).tobytes())
            began, peak = time.perf_counter(), 0
            command = [sys.executable, "-m", "desktop", "read", file]
            reading = psutil.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
            while reading.poll() is None:
                with suppress(psutil.Error):
                    family = (reading, *reading.children(recursive=True))
                    peak = max(peak, sum(each.memory_info().rss for each in family))
                time.sleep(0.2)
            assert reading.returncode == 0
            print(
                f"{minutes} minutes: {peak / 1e6:.0f} MB, {time.perf_counter() - began:.0f} s",
                flush=True,
            )
