"""Keeps a slow model's answers by prompt."""

import hashlib
import json
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, cast

from benchmarks.common import json_lines
from models.processes import WriterProcess
from models.values import Listener, Prompt, Speed, Vectors, packed, unpacked


class CachedWriter:
    def __init__(self, writer: WriterProcess, folder: Path) -> None:
        self._writer, self._file = writer, folder / f"answers-{writer.gguf.stem}.jsonl"
        self._file.touch()
        self._known = {row["key"]: row for row in json_lines(self._file)}

    def write(self, prompt: Prompt, listener: Listener = str) -> str | None:
        return cast(str | None, self._cached(self._writer.write, prompt))

    def choose(
        self, prompt: Prompt, options: Sequence[str], listener: Listener = str
    ) -> dict[str, float]:
        return cast(dict[str, float], self._cached(self._writer.choose, prompt, options))

    def hidden_state(self, prompt: Prompt, listener: Listener = str) -> Vectors:
        return unpacked(self._cached(lambda p: packed(self._writer.hidden_state(p)), prompt))

    def speed(self) -> Speed:
        return self._writer.speed()

    def _cached(self, ask: Callable[..., Any], *question: object) -> Any:
        key = hashlib.sha256(repr(question).encode()).hexdigest()
        if key not in self._known:
            row = {"key": key, "answer": ask(*question)}
            self._known[key] = row
            with self._file.open("a", encoding="utf-8") as file:
                print(json.dumps(row), file=file)
        return self._known[key]["answer"]
