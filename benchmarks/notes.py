"""Notes from speech, by the current wording model, and the checker that reads them."""

import json
import random
from collections import defaultdict
from contextlib import closing
from pathlib import Path

import psutil

from benchmarks.cached_writer import CachedWriter
from benchmarks.common import HELD_OUT, PublicData, arguments, json_lines, report, turns_of
from benchmarks.paperwork import NOTE_PARTS, sheet
from core.domain.document import Content, Origin
from core.domain.turns import Turn
from core.reading.analysis import analyse
from core.tasks.support import SUPPORT, fault_in, spoken
from core.tasks.toolkit import LocalToolkit
from core.tasks.writing import Scribe
from core.workflows.text_drafts import drafted
from models.catalog import GB
from models.processes import WriterProcess
from models.values import Prompt

_ONE_PROMPT = (
    "Write a concise SOAP progress note (Subjective, Objective, Assessment, Plan) for this therapy "
    "session. Use only what was said, and put in the Plan only what was agreed."
)
_LONG_WORDS = 8000


def planted_faults(toolkit: LocalToolkit) -> None:
    rows, checker = json_lines(HELD_OUT / "planted_faults.jsonl"), toolkit.classifier(SUPPORT)
    caught = defaultdict(list)
    for row in rows:
        caught[row["fault"]].append(bool(fault_in(row["bad"], turns_of(row), checker)))
    report("planted faults caught", (each for kind in caught.values() for each in kind))
    for kind, each in caught.items():
        report(f"  {kind}", each)
    report("good lines refused", (bool(fault_in(r["good"], turns_of(r), checker)) for r in rows))


def _processes() -> list[psutil.Process]:
    return [psutil.Process(), *psutil.Process().children(recursive=True)]


def _processor_seconds() -> float:
    return sum(sum(each.cpu_times()[:2]) for each in _processes())


class Notes:
    def __init__(self, toolkit: LocalToolkit, writer: WriterProcess, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self._toolkit, self._folder, self._writer = toolkit, folder, CachedWriter(writer, folder)

    def ours(self, turns: list[Turn]) -> Content:
        scribe = Scribe(self._writer, self._toolkit.classifier(SUPPORT))
        return drafted(turns, analyse(turns, self._toolkit), "SOAP", scribe)

    def in_one_prompt(self, turns: list[Turn]) -> str:
        prompt = Prompt(_ONE_PROMPT, (), spoken(turns), max_tokens=900, lines=900)
        return self._writer.write(prompt) or ""

    def sheets(self, data: PublicData, count: int, pairs: int) -> None:
        """Writes notes out to be labelled, and blind pairs with the key to them."""
        every, every_note = map(PublicData(data.folder, "all").rows, ("interviews", "notes"))
        interviews = {row["id"]: turns_of(row) for row in every}
        written, key, notes = [], {}, data.rows("notes")
        noted = {note["id"] for note in every_note}
        # Once the therapists' notes run out, support is still labelled on further interviews.
        others = (row for row in data.rows("interviews") if row["id"] not in noted)
        for note in [*notes, *others][:count]:
            turns = interviews[note["id"]]
            content = self.ours(turns)
            texts = {s.title: [e.text for e in s.entries] for s in content.sections[:4]}
            theirs = {part: note.get(part, "") for part in NOTE_PARTS}
            sheet(self._folder / f"note-{note['id']}.txt", turns, therapist=theirs, draft=texts)
            written += list(content.entries())
            if len(key) < pairs:
                both = {"ours": texts, "one prompt": self.in_one_prompt(turns)}
                key[note["id"]] = order = random.Random(note["id"]).sample(sorted(both), 2)
                file = self._folder / f"pair-{note['id']}.txt"
                sheet(file, turns, A=both[order[0]], B=both[order[1]])
                (self._folder / "key.json").write_text(json.dumps(key), encoding="utf-8")
        report("lines that are written, not quoted", ("“" not in e.text for e in written))
        report("lines that are the model's", (e.origin is Origin.MODEL for e in written))
        report("GB in all processes", sum(each.memory_info().rss for each in _processes()) / GB)

    def long_session(self, data: PublicData) -> None:
        """Times a note both ways, on real sessions joined to make one of 8,000 words.

        It counts processor time, so start from a folder with no cached answers.
        """
        turns: list[Turn] = []
        for turn in (turn for each in data.transcripts().values() for turn in each):
            if sum(len(each.text.split()) for each in turns) < _LONG_WORDS:
                turns.append(turn)
        seconds = []
        for way in (self.ours, self.in_one_prompt):
            started = _processor_seconds()
            way(turns)
            seconds.append(_processor_seconds() - started)
            report(f"seconds for 8,000 words, {way.__name__}", seconds[-1])
        report("times as fast", seconds[1] / seconds[0])


if __name__ == "__main__":
    parser = arguments(__doc__)
    parser.add_argument("--sheets", type=Path, help="a folder outside the project")
    parser.add_argument("--notes", type=int, default=20, help="how many notes to write")
    parser.add_argument("--pairs", type=int, default=20, help="how many to write in one prompt too")
    parser.add_argument("--long", action="store_true", help="time a long session")
    options = parser.parse_args()
    with closing(LocalToolkit()) as local:
        planted_faults(local)
        model = local.writer()
        if model and options.data and options.sheets:
            notes, public = (
                Notes(local, model, options.sheets),
                PublicData(options.data, options.rows),
            )
            if options.notes:
                notes.sheets(public, options.notes, options.pairs)
            if options.long:
                notes.long_session(public)
