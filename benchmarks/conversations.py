"""Holds guided sessions with clients whom someone else plays, a turn at a time, through files.

Each FOLDER/NAME.PROTOCOL.txt is one session. Whenever it is empty, or ends with a line that opens
"Client:", the first suggestion is added as a "Therapist:" line. No clinician is there to correct
a reading, and a thought is confirmed once the client, asked to look at it, does not object.
Creating FOLDER/stop ends it.
"""

import argparse
import time
from contextlib import closing
from pathlib import Path

from core.guided.conducting import Conducted
from core.guided.working_memory import Working
from core.tasks.cached_toolkit import CachedToolkit
from core.tasks.toolkit import LocalToolkit, Toolkit

_CLIENT = "Client:"
_PAUSE = 0.2


def answer(file: Path, session: Conducted, toolkit: Toolkit, *, by_model: bool) -> None:
    lines = file.read_text(encoding="utf-8").splitlines()
    if lines and not lines[-1].startswith(_CLIENT):
        return
    started = time.perf_counter()
    if lines:
        session.hear(lines[-1].removeprefix(_CLIENT).strip(), toolkit)
    heard, held = session.working.last_heard, session.working.concern
    said = session.speak(toolkit, by_model=by_model)
    with file.with_suffix(".log").open("a", encoding="utf-8") as log:
        taken = f"{time.perf_counter() - started:.1f}"
        print(heard.reply, heard.concern, held, said.move, said.by_model, taken, sep="\t", file=log)
    with file.open("a", encoding="utf-8") as out:
        print(f"Therapist: {said.text}{' [END]' if session.is_over else ''}", file=out)


def serve(folder: Path, toolkit: Toolkit, *, by_model: bool) -> None:
    sessions: dict[Path, Conducted] = {}
    while not (folder / "stop").exists():
        for file in sorted(folder.glob("*.*.txt")):
            fresh = Conducted(Working(protocol=file.suffixes[-2][1:]), keeps_to_stages=False)
            answer(file, sessions.setdefault(file, fresh), toolkit, by_model=by_model)
        time.sleep(_PAUSE)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--by-model", action="store_true")
    options = parser.parse_args()
    with closing(LocalToolkit()) as local:
        serve(options.folder, CachedToolkit(local), by_model=options.by_model)
