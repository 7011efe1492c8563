"""Commands that write up a file and need no vault."""

from collections.abc import Sequence
from contextlib import closing
from dataclasses import asdict
from datetime import date
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

import typer

from core.domain.turns import Turn
from core.domain.vocabulary import BUILT_IN_TECHNIQUES
from core.tasks.toolkit import LocalToolkit, Toolkit
from core.workflows.text_drafts import draft_from_text, proposals_from_text
from desktop.cli.inputs import (
    ClientSpeaker,
    Day,
    Files,
    OtherSpeakers,
    TherapistSpeaker,
    known_reading,
)
from desktop.cli.output import Result, emit_each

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
def draft(
    files: Files,
    document: Annotated[Draftable, typer.Option(case_sensitive=False)],
    client_speaker: ClientSpeaker = None,
    therapist_speaker: TherapistSpeaker = None,
    others: OtherSpeakers = None,
) -> None:
    """Draft a document from each transcript or recap."""
    with closing(LocalToolkit()) as toolkit:
        toolkit.classifier("paperwork")

        def drafted(file: Path) -> Result:
            reading = known_reading(file, client_speaker, therapist_speaker, others)
            return draft_of(reading.turns, document, toolkit, reading.set_aside)

        emit_each(files, drafted)


def draft_of(
    turns: Sequence[Turn], document: Draftable, toolkit: Toolkit, set_aside: Sequence[str] = ()
) -> Result:
    made = draft_from_text(turns, document, toolkit)
    return {
        "sections": [
            {
                "title": section.title,
                "entries": [
                    {"text": e.text, "quote": e.source.span.quote, "turn": e.source.span.turn}
                    for e in section.entries
                    if e.source
                ],
            }
            for section in made.content.sections
        ],
        "partly": made.partly_english,
        "left_out": [*set_aside, *made.left_out],
    }


@app.command()
def extract(
    files: Files,
    day: Day = None,
    client_speaker: ClientSpeaker = None,
    therapist_speaker: TherapistSpeaker = None,
    others: OtherSpeakers = None,
) -> None:
    """Print what the write-up would propose from each recap."""
    with closing(LocalToolkit()) as toolkit:
        toolkit.classifier("recaps")

        def extracted(file: Path) -> Result:
            turns = known_reading(file, client_speaker, therapist_speaker, others).turns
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
        {"kind": risk.kind, "past": risk.past, "quote": risk.span.quote} for risk in risks
    ]
    return result
