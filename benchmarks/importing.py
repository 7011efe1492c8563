"""How files of speech and of scores are read, in layouts that the readers were not made for."""

import base64
import re
import tempfile
from collections.abc import Callable, Iterable
from itertools import groupby
from pathlib import Path
from typing import Any

from benchmarks.common import HELD_OUT, json_lines
from core.chart.clients import Details
from core.chart.measures.importing.understanding import Choices, ScoreFile, Understanding
from core.domain.errors import Refusal
from core.domain.instruments import WITH_ITEMS
from core.domain.vocabulary import Role
from core.text.transcripts.reading import read_file

Case = dict[str, Any]


def words(text: str) -> list[str]:
    return re.findall(r"\w+", text.casefold())


def stretches(turns: Iterable[tuple[str, str]]) -> list[list[str]]:
    """The words of each speaker's stretch, however it was cut into turns."""
    runs = groupby(turns, key=lambda turn: re.sub(r"^unknown.*", "", turn[0].casefold()))
    return [[word for _, text in run for word in words(text)] for _, run in runs]


def transcript_verdict(file: Path, case: Case) -> str:
    turns = read_file(file).turns
    spoken = [(turn.speaker, turn.text) for turn in turns if turn.role is not Role.RECAP]
    wanted = [(turn["speaker"], turn["text"]) for turn in case.get("turns", ())]
    if stretches(spoken) == stretches(wanted):
        return "right"
    if not wanted:
        return "a recap shown as turns"
    if not spoken:
        return "dialogue taken for a recap"
    if not all(speaker for speaker, _ in spoken) and all(speaker for speaker, _ in wanted):
        return "asks who spoke"
    return (
        "other words in a turn"
        if len(stretches(spoken)) == len(stretches(wanted))
        else "other turns"
    )


def scores_verdict(file: Path, case: Case) -> str:
    client = Details(suggestions=False, **case["client"])
    sittings = Understanding(ScoreFile.read(file), client, [], Choices()).sittings()
    # The files are labelled for the PHQ-9 and GAD-7 alone.
    sittings = [each for each in sittings if each.instrument in WITH_ITEMS]
    found = {(each.instrument, str(each.day), each.total, each.risk_answer) for each in sittings}
    wanted = {(s["instrument"], s["date"], s["total"], s["item9"]) for s in case["scores"]}
    return "right" if found == wanted else "some scores left out" if found < wanted else "wrong"


def measure(name: str, verdict_of: Callable[[Path, Case], str], file: Path) -> None:
    verdicts: dict[str, list[str]] = {}
    for case in json_lines(HELD_OUT / f"{name}.jsonl"):
        text = case.get("text", "").encode(case.get("encoding", "utf-8"))
        file.write_bytes(text or base64.b64decode(case["base64"]))
        try:
            verdict = verdict_of(file, case)
        except Refusal:
            verdict = "right" if case.get("must_ask") else "refused"
        verdicts.setdefault(verdict, []).append(case["name"])
    print(name, {verdict: len(names) for verdict, names in verdicts.items()})
    for verdict, names in verdicts.items():
        if verdict != "right":
            print(f"  {verdict}: {', '.join(names)}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        measure("transcript_files", transcript_verdict, Path(folder, "case"))
        measure("score_files", scores_verdict, Path(folder, "case"))
