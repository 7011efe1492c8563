"""Reads a sound file, a stretch at a time, and writes none of it to the disk."""

from collections.abc import Generator
from contextlib import closing
from pathlib import Path

from core.reading.speech.whole_sound import STRETCH
from models.progress import Progress
from models.speech.values import RATE, Samples
from models.worker import Worker


def stretches_of(file: Path, progress: Progress, step: str) -> Generator[Samples, None, None]:
    file.open("rb").close()  # A missing file gets the same message as any other.
    with closing(Worker("sound decoder", "desktop.sound.decoder:Decoder", file)) as decoder:
        done = 0
        while True:
            sound, length = decoder.call("read", STRETCH, timeout=60)
            if not len(sound):
                return
            progress(step, done, int(length))
            yield sound
            done += len(sound) // RATE
