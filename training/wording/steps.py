"""The steps that tune a wording model. They share a folder, and each resumes from what it holds."""

import json
import random
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing
from pathlib import Path

from core.domain.errors import Refusal, refusing
from core.tasks.cached_toolkit import CachedToolkit
from core.tasks.toolkit import LocalToolkit
from core.vault import safe_files
from models.adapter import TASKS_FILE
from models.catalog import ADAPTER_FILE
from models.preparing import convert
from models.processes import WriterProcess
from training import EXAMPLES
from training.retrain import run_trainer
from training.wording import corpus
from training.wording.base_model import Base
from training.wording.preferences import pairs

_CORPUS_FILE = "corpus.jsonl"


def extend_corpus(run: Path, sessions: int) -> Iterator[corpus.Dialogue]:
    """Simulates the sessions that the corpus still lacks, and yields each once it is saved."""
    run.mkdir(parents=True, exist_ok=True)
    done = len(_corpus_in(run))
    with (
        closing(LocalToolkit()) as toolkit,
        (run / _CORPUS_FILE).open("a", encoding="utf-8") as out,
    ):
        for dialogue in corpus.dialogues(sessions, CachedToolkit(toolkit), skip=done):
            print(dialogue.model_dump_json(), file=out, flush=True)
            yield dialogue


def write_worked_turns(run: Path, exemplars: Path | None) -> int:
    """Writes the corpus and the exemplars as data for SFT, and returns the number of turns."""
    run.mkdir(parents=True, exist_ok=True)
    written = corpus.exemplars(exemplars or EXAMPLES / "wording")
    return _write(run / "sft.jsonl", corpus.worked_rows(_corpus_in(run), written))


def tune_on_turns(run: Path, base: Base, epochs: float, *, full: bool) -> None:
    base.record_in(run)
    _train("sft", run, base, "--epochs", str(epochs), full=full)


def tune_on_preferences(run: Path, base: Base, turns: int) -> int:
    """Runs DPO after SFT, making the pairs if there are none, and returns their number."""
    _require_tuned(run, "sft")
    data = run / "dpo.jsonl"
    if not data.exists():
        export(run, "sft", base, run / "sft.gguf")
        worded = [turn for dialogue in _corpus_in(run) for turn in dialogue.worded]
        chosen = random.Random(0).sample(worded, min(turns, len(worded)))
        with closing(LocalToolkit()) as toolkit, closing(WriterProcess(run / "sft.gguf")) as writer:
            _write(data, pairs(chosen, writer, toolkit))
    _train("dpo", run, base, full=(run / "sft" / TASKS_FILE).exists())
    return len(_rows_in(data))


def export(run: Path, stage: str, base: Base, gguf: Path) -> None:
    """Writes a GGUF of the model as it was after a stage: base, sft or dpo."""
    if stage == "base":
        convert(base.folder, None, gguf, base.title, base.quantisation)
        return
    _require_tuned(run, stage)
    tuned = run / stage
    if (tuned / TASKS_FILE).exists():
        convert(tuned, None, gguf, gguf.stem, base.quantisation)
    else:
        convert(base.folder, tuned / ADAPTER_FILE, gguf, gguf.stem, base.quantisation)


def _require_tuned(run: Path, stage: str) -> None:
    if not any((run / stage / name).exists() for name in (TASKS_FILE, ADAPTER_FILE)):
        raise Refusal(f"Run “thoughtline tune {stage}” first.")


def _train(stage: str, run: Path, base: Base, *options: str, full: bool) -> None:
    if full:
        options = (*options, "--full")
    run_trainer("train_writer", stage, run / f"{stage}.jsonl", base.folder, run, *options)


def _corpus_in(run: Path) -> list[corpus.Dialogue]:
    file = run / _CORPUS_FILE
    if not file.exists():
        return []
    with refusing("The corpus in that folder is damaged."):
        return [corpus.Dialogue.model_validate_json(row) for row in _rows_in(file)]


def _rows_in(file: Path) -> list[bytes]:
    return [row for row in file.read_bytes().splitlines() if row.strip()]


def _write(file: Path, rows: Iterable[Mapping[str, str]]) -> int:
    lines = [json.dumps(row, ensure_ascii=False) for row in rows]
    if not lines:
        raise Refusal("There are no turns to tune on; make a larger corpus first.")
    safe_files.write_whole(file, "\n".join([*lines, ""]).encode())
    return len(lines)
