"""From a transcript to its findings and a drafted note."""

import subprocess
import sys
from contextlib import closing
from functools import partial
from itertools import accumulate
from pathlib import Path
from tempfile import TemporaryDirectory

import llama_cpp

from benchmarks.common import PublicData, turns_of
from benchmarks.speed.timing import compare, seconds, watching_memory
from benchmarks.speed.wording import THREADS
from core.domain.turns import Turn
from core.tasks.toolkit import SCREENING, LocalToolkit
from core.text.transcripts.reading import Reading
from desktop.cli.recap_commands import Draftable, draft_of
from models.store import ModelStore

_WORDS, _A_FEW_LINES = 8000, 100
_STARTERS_CONTEXT = 8192


def _first(words: int, data: PublicData) -> list[Turn]:
    """The first turns of the public data that add up to this many words.

    It is real speech, none of it twice, since a repeated passage is read only once.
    """
    turns = [turn for each in data.transcripts().values() for turn in each]
    turns += [turn for row in data.rows("interviews") for turn in turns_of(row)]
    totals = list(accumulate(len(turn.text.split()) for turn in turns))
    return turns[: next(n for n, total in enumerate(totals, start=1) if total >= words)]


def _just_reading(turns: list[Turn]) -> float:
    """The seconds that the wording model takes just to read the turns.

    What is past the model's context is read afresh, which is quicker than reading on.
    """
    options = {"n_threads": THREADS, "n_threads_batch": THREADS, "verbose": False}
    gguf = str(ModelStore().current_writer())
    with closing(llama_cpp.Llama(gguf, n_ctx=_STARTERS_CONTEXT, **options)) as llama:
        tokens = llama.tokenize("\n".join(f"{t.role}: {t.text}" for t in turns).encode())

        def read() -> None:
            for start in range(0, len(tokens), _STARTERS_CONTEXT):
                llama.reset()
                llama.eval(tokens[start : start + _STARTERS_CONTEXT])

        return seconds(read)


def against_a_release(data: PublicData, checkout: Path) -> None:
    """Times `draft` here and in another checkout, less what each takes for a few lines."""

    def drafting(words: int, folder: Path, *options: str) -> float:
        with TemporaryDirectory() as scratch:
            file = Path(scratch, "session.txt")
            lines = (f"{turn.role}: {turn.text}" for turn in _first(words, data))
            file.write_text("\n".join(lines), encoding="utf-8")
            command = [sys.executable, "-m", "desktop", "draft", str(file), "--document", "soap"]
            run = partial(subprocess.run, cwd=folder, check=True, capture_output=True)
            return seconds(lambda: run([*command, *options]))

    ours, theirs = (
        drafting(_WORDS, *each) - drafting(_A_FEW_LINES, *each)
        for each in ((Path.cwd(), "--built-in"), (checkout,))
    )
    compare("8,000 words, against the release", ours, theirs, "s", as_speed_up=True)


def a_transcript(data: PublicData) -> None:
    short, long, measured = _first(_WORDS, data), _first(10 * _WORDS, data), []
    with closing(LocalToolkit()) as toolkit:
        toolkit.warm_up(*SCREENING, "paperwork")
        for turns in (short, long):
            with watching_memory() as peak:
                taken = seconds(
                    lambda turns=turns: draft_of(
                        Reading(turns, []), Draftable.SOAP, toolkit, built_in=True
                    )
                )
            measured.append((taken, peak[0]))
    (short_time, short_memory), (long_time, long_memory) = measured
    compare("8,000 words to a note", short_time, _just_reading(short), "s", as_speed_up=True)
    compare("80,000 words and 8,000, time", long_time, short_time, "s")
    compare("80,000 words and 8,000, memory", long_memory, short_memory, "GB")
