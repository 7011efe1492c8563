"""Commands that write up a file and need no vault."""

from collections.abc import Sequence
from contextlib import closing
from dataclasses import asdict
from datetime import date
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

import typer

from core.domain.document import Entry, Origin, Source
from core.domain.turns import Turn
from core.domain.vocabulary import BUILT_IN_TECHNIQUES
from core.tasks.toolkit import LocalToolkit, Toolkit
from core.text.transcripts.reading import Reading
from core.workflows.text_drafts import draft_from_text, proposals_from_text
from desktop.cli.cast import Cast, with_cast
from desktop.cli.inputs import Day, Files
from desktop.cli.output import Result, emit_each, turn_of

app = typer.Typer()

# The field that each kind of fact is listed under.
_LISTS = {
    "score": "scores",
    "task": "homework",
    "review": "homework_reviewed",
    "work": "techniques",
    "thought": "thoughts",
    "medicine": "medication",
    "coming": "coming",
    "call": "calls",
    "next_time": "next_time",
    "goal": "goals",
    "diagnosis": "diagnoses",
}
# A recap has at most one of each of these.
_SINGLES = ("setting", "contact", "appointment")


class Draftable(StrEnum):
    CASE_FORM = "case-form"
    THERAPY_RECORD = "therapy-record"
    RELAPSE_PLAN = "relapse-plan"
    SOAP = "soap"
    DAP = "dap"
    BIRP = "birp"


@app.command()
@with_cast
def draft(
    cast: Cast,
    files: Files,
    document: Annotated[Draftable, typer.Option(case_sensitive=False)],
    built_in: Annotated[bool, typer.Option("--built-in", help="Use no wording model.")] = False,
    tidy: Annotated[bool, typer.Option("--tidy", help="Spell out a recap's shorthand.")] = False,
) -> None:
    """Draft a document from each transcript or recap."""
    with closing(LocalToolkit()) as toolkit:
        toolkit.classifier("paperwork")

        def drafted(file: Path) -> Result:
            reading = cast.known_reading(file)
            return draft_of(reading, document, toolkit, built_in=built_in, tidy=tidy)

        emit_each(files, drafted)


def draft_of(reading: Reading, document: Draftable, toolkit: Toolkit, **ways: bool) -> Result:
    made = draft_from_text(reading.whole, document, toolkit, **ways)

    def place_of(source: Source) -> Result:
        return {"quote": source.span.quote, "turn": turn_of(source.span, source.role)}

    return {
        "sections": [
            {
                "title": section.title,
                "entries": [
                    {
                        "text": entry.text,
                        **place_of(_main_source(entry, entry.source)),
                        "by_model": entry.origin is Origin.MODEL,
                        "sources": [*map(place_of, entry.sources)],
                    }
                    for entry in section.entries
                    if entry.source
                ],
            }
            for section in made.content.sections
        ],
        "partly": made.partly_english,
        "left_out": [*reading.left_out, *made.left_out],
    }


def _main_source(entry: Entry, statement: Source) -> Source:
    """All that the entry cites from the turn of the statement that it began from."""
    return next((cite for cite in entry.cites if cite.span.overlaps(statement.span)), statement)


@app.command()
@with_cast
def extract(
    cast: Cast,
    files: Files,
    day: Day = None,
) -> None:
    """Print what the write-up would propose from each recap."""
    with closing(LocalToolkit()) as toolkit:
        toolkit.classifier("recaps")

        def extracted(file: Path) -> Result:
            turns = cast.known_reading(file).whole
            return proposals_in(turns, day.date() if day else date.today(), toolkit)

        emit_each(files, extracted)


def proposals_in(turns: Sequence[Turn], day: date, toolkit: Toolkit) -> dict[str, Any]:
    facts, risks = proposals_from_text(turns, day, toolkit)
    result: dict[str, Any] = {name: [] for name in _LISTS.values()} | dict.fromkeys(_SINGLES)
    for found in facts:
        fields = asdict(found.fact) | {"quote": found.span.quote}
        kind = fields.pop("kind")
        if kind == "review":
            del fields["homework_id"], fields["task"]
        elif kind == "work":
            fields = {"name": BUILT_IN_TECHNIQUES[fields["technique"]]} | fields
        if kind in _SINGLES:
            result[kind] = fields
        else:
            result[_LISTS[kind]].append(fields)
    result["risks"] = [
        {"kind": risk.kind, "past": risk.past, "level": risk.level, "quote": risk.span.quote}
        for risk in risks
    ]
    return result
