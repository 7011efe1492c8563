"""The wording model: its raw speed, and the time to a checked reply."""

import json
import subprocess
import time
from contextlib import closing
from pathlib import Path
from statistics import fmean, median

import llama_cpp
import psutil

from benchmarks.speed.timing import compare, seconds
from core.domain.roleplay import Roleplay
from core.guided.conducting import Conducted
from core.guided.working_memory import Working
from core.practice.cases.case_files import shipped_cases
from core.practice.client import replying
from core.tasks.cached_toolkit import CachedToolkit
from core.tasks.toolkit import SCREENING, LocalToolkit
from models.store import ModelStore

THREADS = psutil.cpu_count(logical=False)
_READ, _WRITTEN, _TURNS = 256, 64, 40
_LATE, _PLANNED = 30, 3
_CASES = ("amara", "kofi", "ruth")
_SEATS = (
    "You are a CBT therapist. Reply in one or two sentences.",
    "You are a client in therapy. Reply in one or two sentences. {referral}",
)


def tokens_a_second(llama_bench: Path) -> None:
    with closing(LocalToolkit()) as toolkit:
        writer = toolkit.writer()
        assert writer is not None
        ours = [writer.call("speed", _READ, _WRITTEN) for _ in range(4)][1:]
    options = {"-m": writer.gguf, "-p": _READ, "-n": _WRITTEN, "-t": THREADS, "-r": 3, "-o": "json"}
    command = [llama_bench, *(str(part) for pair in options.items() for part in pair)]
    reading, writing = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
    compare("reading", fmean(s.reading for s in ours), reading["avg_ts"], "tokens/s")
    compare("writing", fmean(s.writing for s in ours), writing["avg_ts"], "tokens/s")


def _checked_turns(case: str, local: LocalToolkit) -> list[float]:
    """The seconds that each turn of a simulated session takes.

    A turn includes reading the last one, choosing what to say, wording it and checking it.
    """
    toolkit, roleplay = CachedToolkit(local), Roleplay.first(shipped_cases()[case])
    therapist, taken = Conducted(Working(protocol="integrative")), []

    def therapists_turn() -> None:
        if roleplay.exchanges:
            therapist.hear(roleplay.exchanges[-1].client, toolkit)
        therapist.speak(toolkit, by_model=True)

    def clients_turn() -> None:
        said = therapist.working.lines[-1].text
        roleplay.exchanges.append(replying.respond(roleplay, said, toolkit, toolkit.writer()))

    for _ in range(_TURNS // 2 + 1):
        taken += [seconds(therapists_turn), seconds(clients_turn)]
    return taken


def _plain_turns(case: str, lines: list[str], count: int) -> list[float]:
    """The seconds for each of so many more turns of plain chat, with the two seats in turn."""
    llama = llama_cpp.Llama(
        str(ModelStore().current_writer()),
        n_ctx=4096,
        n_threads=THREADS,
        n_threads_batch=THREADS,
        verbose=False,
    )

    def turn() -> None:
        seat = _SEATS[len(lines) % 2].format(referral=shipped_cases()[case].referral)
        history = [
            {"role": "user" if (len(lines) - n) % 2 else "assistant", "content": line}
            for n, line in enumerate(lines)
        ]
        answer = llama.create_chat_completion(
            [{"role": "system", "content": seat}, *history], max_tokens=40, seed=0
        )
        lines.append(answer["choices"][0]["message"]["content"])

    with closing(llama):
        return [seconds(turn) for _ in range(count)]


def a_planned_turn() -> None:
    """Times the model-led planner from turn 30 of a simulated session, against plain chat.

    Only turns that the model takes are counted, and not its first, which reads all before it.
    """
    with closing(LocalToolkit()) as local:
        toolkit, roleplay = CachedToolkit(local), Roleplay.first(shipped_cases()[_CASES[0]])
        therapist, taken = Conducted(Working(protocol="integrative")), []
        while len(taken) <= _PLANNED and not therapist.is_over:
            is_late, started = len(therapist.working.lines) >= _LATE - 3, time.perf_counter()
            if roleplay.exchanges:
                therapist.hear(roleplay.exchanges[-1].client, toolkit)
            said = therapist.speak(toolkit, by_model=is_late)
            taken += [time.perf_counter() - started] * said.by_model
            writer = toolkit.writer() if is_late else None
            roleplay.exchanges.append(replying.respond(roleplay, said.text, toolkit, writer))
    history = [line.text for line in therapist.working.lines[:_LATE]]
    plain = _plain_turns(_CASES[0], history, 2)
    compare("a planned turn at turn 30", fmean(taken[1:]), fmean(plain), "s", as_speed_up=True)


def a_session() -> None:
    """Times checked replies against plain chat, and late turns against early ones.

    A turn's time depends on its words, so turns 5 and 40 each stand with their neighbours.
    """
    with closing(LocalToolkit()) as toolkit:
        toolkit.warm_up("practice", *SCREENING, "paperwork", "dialogue")
        sessions = [_checked_turns(case, toolkit) for case in _CASES]
    ours = fmean(taken for session in sessions for taken in session[:_TURNS])
    compare(
        "a checked reply",
        ours,
        fmean(_plain_turns(_CASES[0], ["Hello."], _TURNS)),
        "s",
        as_speed_up=True,
    )
    late, early = (median(fmean(s[n - 1 : n + 3]) for s in sessions) for n in (_TURNS - 1, 5))
    compare("turns 39 to 42 and 5 to 8", late, early, "s")
