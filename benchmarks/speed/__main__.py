"""Runs each part in a process of its own, so that none weighs on the next."""

import multiprocessing
import shutil
from functools import partial
from pathlib import Path
from pkgutil import resolve_name

from benchmarks.common import PublicData, arguments

PARTS = {
    "tokens": "wording:tokens_a_second",
    "session": "wording:a_session",
    "transcript": "transcripts:a_transcript",
    "release": "transcripts:against_a_release",
    "planning": "wording:a_planned_turn",
    "records": "records:at_scale",
    "outcomes": "outcomes:opening",
    "diary": "diary:at_scale",
    "write-up": "write_up:typing",
    "start": "window:start_up",
    "window": "window:in_use",
}

if __name__ == "__main__":
    parser = arguments(__doc__)
    parser.add_argument("--only", nargs="+", choices=PARTS, default=list(PARTS))
    parser.add_argument("--llama-bench", type=Path, default=shutil.which("llama-bench"))
    parser.add_argument("--release", type=Path, help="a checkout of version 0.1.0")
    options = parser.parse_args()
    data = PublicData(options.data, "all")
    given = {
        "tokens": [options.llama_bench],
        "transcript": [data],
        "release": [data, options.release],
    }
    for part in options.only:
        work = partial(resolve_name(f"benchmarks.speed.{PARTS[part]}"), *given.get(part, ()))
        process = multiprocessing.get_context("spawn").Process(target=work)
        process.start()
        process.join()
