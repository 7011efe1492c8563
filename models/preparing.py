"""Converts a model and tries it, each in a child process that a bad file may crash."""

from collections.abc import Sequence
from contextlib import closing
from functools import partial
from pathlib import Path

from models.catalog import Entry, Quantisation
from models.processes import WriterProcess
from models.progress import Progress, quietly
from models.worker import Worker

_EXPORT, _JOIN = "models.gguf_export:GgufExport", "models.gguf_join:GgufJoin"
_SPEECH = "models.speech.conversion:WhisperConversion"


def convert(
    checkpoint: Path, adapter: Path | None, gguf: Path, title: str, quantisation: Quantisation
) -> None:
    """Converts a checkpoint, from the beginning."""
    gguf.unlink(missing_ok=True)
    _write(_EXPORT, (checkpoint, adapter, gguf, title, quantisation), title, quietly)


def resume_conversion(entry: Entry, checkpoint: Path, gguf: Path, progress: Progress) -> None:
    arguments = (checkpoint, entry.adapter, gguf, entry.title, entry.quantisation)
    _write(_EXPORT, arguments, f"Preparing {entry.title}", progress)


def convert_speech(entry: Entry, checkpoint: Path, folder: Path, progress: Progress) -> None:
    with closing(Worker("model converter", _SPEECH, checkpoint, folder)) as converter:
        converter.while_waiting = partial(progress, f"Preparing {entry.title}", 0, 0)
        converter.call("run")


def join(parts: Sequence[Path], gguf: Path, progress: Progress) -> None:
    _write(_JOIN, (parts, gguf), "Joining the model's files", progress)


def try_out(gguf: Path, progress: Progress) -> None:
    """Raises unless the model loads, and reads and writes through its own chat template."""
    with closing(WriterProcess(gguf)) as trial:
        trial.while_waiting = partial(progress, "Trying the model", 0, 0)
        trial.speed()


def _write(factory: str, arguments: tuple[object, ...], step: str, progress: Progress) -> None:
    done = total = 0
    with closing(Worker("model converter", factory, *arguments)) as converter:
        converter.while_waiting = lambda: progress(step, done, total)
        done, total = converter.call("begin")
        while done < total:
            done = converter.call("advance")
            progress(step, done, total)
