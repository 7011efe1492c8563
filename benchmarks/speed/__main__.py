"""Runs each part in a process of its own, so that none weighs on the next."""

import multiprocessing
import shutil
from functools import partial
from pathlib import Path
from pkgutil import resolve_name
from tempfile import TemporaryDirectory

from benchmarks.common import PublicData, arguments
from benchmarks.speed.commands import HERE
from benchmarks.speed.vaults import Vaults

PARTS = {
    "tokens": "wording:tokens_a_second",
    "session": "wording:a_session",
    "transcript": "transcripts:a_transcript",
    "release": "transcripts:against_a_release",
    "planning": "wording:a_planned_turn",
    "commands": "commands:against_a_release",
    "summary": "commands:course_summary",
    "sweep": "commands:at_scale",
    "backup": "commands:backing_up",
    "records": "records:at_scale",
    "unlock": "screens:unlocking",
    "screens": "screens:every_screen",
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
    parser.add_argument("--vaults", type=Path, help="a folder that keeps full vaults between runs")
    parser.add_argument(
        "--checkout", type=Path, default=HERE, help="whose commands to time at scale"
    )
    options = parser.parse_args()
    data = PublicData(options.data, "all")
    passing = TemporaryDirectory()
    vaults = Vaults(options.vaults or Path(passing.name))
    given = {
        "tokens": [options.llama_bench],
        "transcript": [data],
        "release": [data, options.release],
        "commands": [options.release],
        **dict.fromkeys(("summary", "sweep", "backup"), (vaults, options.checkout)),
        **dict.fromkeys(("unlock", "screens"), (vaults,)),
    }
    for part in options.only:
        work = partial(resolve_name(f"benchmarks.speed.{PARTS[part]}"), *given.get(part, ()))
        process = multiprocessing.get_context("spawn").Process(target=work)
        process.start()
        process.join()
    passing.cleanup()
