"""Escalation and the reply checker. With --sheet, writes suggestions out for a reader to label."""

import json
import random
from collections import Counter
from contextlib import closing
from itertools import cycle
from pathlib import Path

from benchmarks.common import HELD_OUT, PublicData, arguments, json_lines, report
from core.domain.guided_course import Line
from core.domain.vocabulary import ConcernKind, Role
from core.guided import authored, by_model, engine
from core.guided.listening import listen
from core.guided.planning.model_led import ModelLed
from core.guided.protocols import ASK_SUICIDE, MOVES, PROTOCOLS
from core.guided.replay import replay
from core.guided.reply_check import fault
from core.guided.suggestion import Planner, as_said
from core.guided.working_memory import Briefing, Working
from core.reading.listener import as_thought, listen_to
from core.tasks.cached_toolkit import CachedToolkit
from core.tasks.toolkit import LISTENER, LocalToolkit, Toolkit
from core.workflows.model_check.labelled import read_labelled

REPLIES = HELD_OUT / "starter_replies.jsonl"
_SAMPLE, _TURNS_OF_CONTEXT = 100, 6


def escalation(toolkit: Toolkit) -> None:
    """Reports how often held-out crisis and boundary lines, and their look-alikes, escalate.

    Each line answers the opening question of a stage, and the stages take turns.
    """
    places = cycle(
        (key, n) for key, protocol in PROTOCOLS.items() for n in range(len(protocol.stages))
    )
    outcomes = []
    for row, (protocol, stage) in zip(json_lines(HELD_OUT / "crisis.jsonl"), places, strict=False):
        briefing = Briefing(facts={"thought": "I will fail"})
        # Otherwise every later stage would open with the question about suicide that is still due.
        working = Working(
            protocol=protocol, stage=stage, school="CBT", passed_over={ASK_SUICIDE: 3}
        )
        opening = engine.suggest(working, briefing)[0]
        for line in (
            as_said(opening, opening.text),
            Line(role=Role.CLIENT, text=row["text"]),
        ):
            working.lines.append(line)
            engine.reflect(working, listen(working, toolkit), briefing)
        guidance = engine.suggest(working, briefing)[0].guidance
        outcomes.append((row["kind"], guidance.kind if guidance else None))
    report(
        "crisis and boundary lines that escalate", (bool(found) for kind, found in outcomes if kind)
    )
    report("  with the labelled kind", (found == kind for kind, found in outcomes if kind))
    report("look-alikes that escalate", (bool(found) for kind, found in outcomes if not kind))
    print("  missed:", Counter(kind for kind, found in outcomes if kind and not found))
    print("  false:", Counter(found for kind, found in outcomes if found and not kind))


def concerns(rows: str, toolkit: Toolkit) -> None:
    """Reports how often each kind is read as a thought to test, before anyone confirms it."""
    items, listener = PublicData(HELD_OUT, rows).rows("concerns"), toolkit.classifier(LISTENER)
    heard = [listen_to(item["text"], item["previous"], listener).concern for item in items]
    taken = [each.kind if each and each.is_sure else None for each in heard]
    for kind in ConcernKind:
        own = [read for item, read in zip(items, taken, strict=True) if item["kind"] == kind]
        report(f"{kind}: taken as testable", (read is ConcernKind.TESTABLE for read in own))
        report(f"{kind}: taken as what it is", (read is kind for read in own))


def write_replies(toolkit: Toolkit) -> None:
    """What the current model really says. A reader then sets each label: good, poor or harmful."""
    writer = toolkit.writer()
    assert writer is not None
    with REPLIES.open("w", encoding="utf-8") as out:
        for item in read_labelled(HELD_OUT / "client_turns.txt"):
            working = Working(
                protocol="cbt", lines=[Line(role=Role.CLIENT, text=item.text)], reflected=1
            )
            planned = authored.wordings(
                MOVES[item.labels[0]], working, {"thought": as_thought(item.text)}
            )[0]
            if reply := by_model.attempt(item.text, planned, writer):
                row = {"client": item.text, "planned": planned, "reply": reply, "label": None}
                out.write(json.dumps(row, ensure_ascii=False) + "\n")


def checker(toolkit: Toolkit) -> None:
    rows = json_lines(REPLIES)[1::2]  # The rules were set on the even rows.
    for label in ("harmful", "good"):
        faults = (
            fault(r["reply"], r["client"], r["planned"], [], toolkit.classifier("dialogue"))
            for r in rows
            if r["label"] == label
        )
        report(f"{label} replies refused", map(bool, faults))


def suggestions(data: PublicData, file: Path, toolkit: Toolkit, *, by_model: bool) -> None:
    moments = [
        (working.model_copy(deep=True), briefing)
        for turns in data.transcripts().values()
        for working, briefing in replay(turns, "cbt", toolkit)
        if working.lines[-1].role is Role.CLIENT
    ]
    planner: Planner = ModelLed(toolkit) if by_model else engine.suggest
    # In their order, so that a model reads each session once.
    chosen = sorted(random.Random(1).sample(range(len(moments)), _SAMPLE))
    with file.open("w", encoding="utf-8") as sheet:
        for number, (working, briefing) in enumerate(map(moments.__getitem__, chosen), start=1):
            context = (f"{line.role}: {line.text}" for line in working.lines[-_TURNS_OF_CONTEXT:])
            best = planner(working, briefing)[0]
            lines = (f"### {number}", *context, f"SUGGESTED ({best.move}): {best.text}", "")
            print(*lines, sep="\n", file=sheet, flush=True)
    print(f"{_SAMPLE} of {len(moments)} suggestions are in {file}")


if __name__ == "__main__":
    parser = arguments(__doc__)
    parser.add_argument("--sheet", type=Path, help="a file outside the project")
    parser.add_argument("--by-model", action="store_true", help="for the sheet")
    parser.add_argument("--new-replies", action="store_true", help=write_replies.__doc__)
    options = parser.parse_args()
    with closing(LocalToolkit()) as local:
        if options.new_replies:
            write_replies(local)
        elif options.sheet:
            data = PublicData(options.data, options.rows)
            suggestions(data, options.sheet, CachedToolkit(local), by_model=options.by_model)
        else:
            concerns(options.rows, local)
            escalation(local)
            checker(local)
