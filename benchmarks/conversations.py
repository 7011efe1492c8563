"""Holds guided sessions with clients whom someone else plays, a turn at a time, through files.

Each FOLDER/NAME.PROTOCOL.txt is one session. Whenever it is empty, or ends with a line that opens
"Client:", the first suggestion is added as a "Therapist:" line. No clinician is there to correct
a reading, and a thought is confirmed once the client, asked to look at it, does not object.
Creating FOLDER/stop ends it.
"""

import time
from pathlib import Path

from benchmarks.live import Seat, append, serve
from core.guided.conducting import Conducted
from core.guided.working_memory import Working
from core.tasks.toolkit import Toolkit

_CLIENT = "Client:"


def therapist(file: Path, toolkit: Toolkit, by_model: bool) -> Seat:
    session = Conducted(Working(protocol=file.suffixes[-2][1:]), keeps_to_stages=False)

    def answer(lines: list[str]) -> list[str]:
        if lines and not lines[-1].startswith(_CLIENT):
            return []
        started = time.perf_counter()
        if lines:
            session.hear(lines[-1].removeprefix(_CLIENT).strip(), toolkit)
        heard, held = session.working.last_heard, session.working.concern
        said = session.speak(toolkit, by_model=by_model)
        taken = f"{time.perf_counter() - started:.1f}"
        noted = (heard.reply, heard.concern, held, said.move, said.by_model, taken)
        append(file.with_suffix(".log"), ["\t".join(map(str, noted))])
        return [f"Therapist: {said.text}{' [END]' if session.is_over else ''}"]

    return answer


if __name__ == "__main__":
    serve(__doc__, therapist)
