"""Routing, and drafts on public transcripts. With --sheets, writes drafts out to be labelled."""

import json
from contextlib import closing
from pathlib import Path
from typing import Any

from benchmarks.common import (
    HELD_OUT,
    PublicData,
    arguments,
    json_lines,
    macro_f1,
    report,
    turns_of,
)
from core.domain.turns import Turn
from core.domain.vocabulary import SCHOOLS
from core.reading.school import recommend_with
from core.tasks.cached_toolkit import CachedToolkit
from core.tasks.toolkit import LocalToolkit, Toolkit
from core.text.english.words import names, numbers, words_of
from core.text.transcripts.reading import Reading
from desktop.cli.recap_commands import Draftable, draft_of

NOTE_PARTS = ("subjective", "objective", "assessment", "plan")
Sections = list[dict[str, Any]]


def routing(toolkit: Toolkit) -> None:
    cases = json_lines(HELD_OUT / "routing.jsonl")
    pairs = [(case["school"], recommend_with(toolkit, [case["text"]]).school) for case in cases]
    report("routing, macro-F1", macro_f1(pairs), len(pairs))


def drafted(turns: list[Turn], document: Draftable, toolkit: Toolkit) -> Sections:
    sections = draft_of(Reading(turns, []), document, toolkit)["sections"]
    assert isinstance(sections, list)
    return sections


def sources(sessions: dict[str, list[Turn]], toolkit: Toolkit) -> None:
    entries = [
        (entry, turns)
        for turns in sessions.values()
        for document in Draftable
        for section in drafted(turns, document, toolkit)
        for entry in section["entries"]
    ]
    report(
        "quotes found verbatim in their turn",
        (e["quote"] in turns[e["turn"]].text for e, turns in entries),
    )
    added = (
        (names(e["text"]) | numbers(e["text"])) - {*words_of(e["quote"]), *map(str.lower, SCHOOLS)}
        for e, _ in entries
    )
    report("entries with a name or number that their quote lacks", map(bool, added))


def sheet(file: Path, turns: list[Turn], **parts: object) -> None:
    transcript = "\n".join(f"{n} {turn.role}: {turn.text}" for n, turn in enumerate(turns))
    file.write_text(
        f"{transcript}\n\n{json.dumps(parts, indent=1, ensure_ascii=False)}\n", encoding="utf-8"
    )


def sheets(
    data: PublicData, sessions: dict[str, list[Turn]], folder: Path, toolkit: Toolkit
) -> None:
    """Writes out drafts to be labelled, and reports how long the SOAP drafts are.

    Twenty drafts stand beside their transcripts, and SOAP drafts beside therapists' notes.
    """
    folder.mkdir(parents=True, exist_ok=True)
    documents, listed = list(Draftable), list(sessions.items())
    for number, (name, turns) in enumerate([*listed[:6], *listed[-14:]], start=3):
        document = documents[number % len(documents)]
        sheet(
            folder / f"draft-{name}.txt",
            turns,
            document=document,
            draft=drafted(turns, document, toolkit),
        )
    interviews = {
        row["id"]: turns_of(row) for row in PublicData(data.folder, "all").rows("interviews")
    }
    ratios = []
    for note in data.rows("notes"):
        draft = drafted(interviews[note["id"]], Draftable.SOAP, toolkit)
        texts = {
            section["title"]: [entry["text"] for entry in section["entries"]] for section in draft
        }
        written = {part: note[part] for part in NOTE_PARTS}
        sheet(
            folder / f"note-{note['id']}.txt",
            interviews[note["id"]],
            therapist=written,
            draft=texts,
        )
        ratios.append(
            (
                len(" ".join(t for each in texts.values() for t in each).split()),
                len(" ".join(written.values()).split()),
            )
        )
    report(
        "SOAP drafts' length over the notes'",
        sum(d for d, _ in ratios) / sum(n for _, n in ratios),
        len(ratios),
    )
    report("SOAP drafts within twice their own note", (d <= 2 * n for d, n in ratios))


if __name__ == "__main__":
    parser = arguments(__doc__)
    parser.add_argument("--sheets", type=Path, help="a folder outside the project")
    options = parser.parse_args()
    with closing(LocalToolkit()) as local:
        toolkit = CachedToolkit(local)
        routing(toolkit)
        if options.data:
            public = PublicData(options.data, options.rows)
            sessions = public.transcripts() | {
                f"interview-{r['id']}": turns_of(r) for r in public.rows("interviews")
            }
            if options.sheets:
                sheets(public, sessions, options.sheets, toolkit)
            sources(sessions, toolkit)
