"""Measures dictation and transcription, on sound from make_sound.py."""

import argparse
from pathlib import Path

from benchmarks.speech import accuracy, speed

PARTS = {
    "accuracy": accuracy.measure,
    "pipeline": speed.against_the_pipeline,
    "stop": speed.after_stop,
    "memory": speed.memory,
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sound", type=Path, required=True, help="the dev or test folder")
    parser.add_argument("--only", choices=PARTS, nargs="+", default=[*PARTS])
    arguments = parser.parse_args()
    for name in arguments.only:
        PARTS[name](arguments.sound)
