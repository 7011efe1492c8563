"""Commands for simulated clients and for rating sessions. They need no vault."""

from contextlib import closing
from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Literal

import typer

from core.domain.case import Style
from core.domain.errors import Refusal
from core.domain.roleplay import Difficulty, Roleplay
from core.domain.rubric import TOP_SCORE
from core.guided.policies import USUAL_POLICY, PolicyName, policy_named
from core.practice.cases.case_files import find_case, shipped_cases
from core.practice.client import replying
from core.practice.metrics import metrics_of
from core.practice.simulation import simulation_of
from core.rating.rating import rate
from core.rating.rubrics import SHIPPED
from core.tasks.cached_toolkit import CachedToolkit
from core.tasks.toolkit import PRACTISING, LocalToolkit, Toolkit
from desktop.cli.cast import Cast, with_cast
from desktop.cli.inputs import Files, lines_of
from desktop.cli.output import Result, emit, emit_each
from desktop.cli.protocol_option import ProtocolName, require_protocol

app = typer.Typer()

CaseName = Annotated[str, typer.Option("--case", metavar="ID", help="An id, or a case file.")]
StyleName = Annotated[Style | None, typer.Option(help="Default: the case's own.")]
Authored = Annotated[bool, typer.Option("--authored", help="Use no wording model.")]


@app.command()
def cases() -> None:
    """List the practice cases. All are fictional."""
    for key, case in shipped_cases().items():
        shown = case.model_dump(include={"title", "referral", "name", "age", "school", "style"})
        emit({"id": key} | shown | {"memories": len(case.memories)})


@app.command()
def practice(
    case: CaseName,
    script: Annotated[Path, typer.Option(metavar="FILE", help="A therapist's turn on each line.")],
    seed: int = 0,
    style: StyleName = None,
    difficulty: Difficulty = "standard",
    authored: Authored = False,
) -> None:
    """Say each line of a script to a simulated client."""
    roleplay, lines = Roleplay.first(find_case(case), seed, style, difficulty), lines_of(script)
    if not 0 < len(lines) <= replying.MOST_TURNS:
        raise Refusal(f"A script needs from 1 to {replying.MOST_TURNS} lines.")
    with closing(LocalToolkit()) as local:
        toolkit = CachedToolkit(local)
        _require_readers(toolkit)

        def reply_to(line: str) -> Result:
            exchange = replying.respond(
                roleplay, line, toolkit, None if authored else local.writer()
            )
            roleplay.exchanges.append(exchange)
            return {
                "text": exchange.client,
                "wording": _wording(exchange.by_model),
                "trust": exchange.state.trust,
                "revealed": exchange.revealed,
                "feedback": exchange.feedback and exchange.feedback.model_dump(),
                "mood": round(exchange.state.mood, 2),
                "belief": exchange.state.belief,
            }

        emit_each(lines, reply_to)


@app.command()
def simulate(
    case: CaseName,
    protocol: ProtocolName = "cbt",
    seed: int = 0,
    style: StyleName = None,
    difficulty: Difficulty = "standard",
    authored: Authored = False,
    policy: Annotated[PolicyName, typer.Option(help="What picks each intention.")] = USUAL_POLICY,
) -> None:
    """Have the engine conduct a session with a simulated client."""
    require_protocol(protocol)
    roleplay = Roleplay.first(find_case(case), seed, style, difficulty)
    with closing(LocalToolkit()) as local:
        writer = None if authored else local.writer()
        simulation = simulation_of(roleplay, protocol, CachedToolkit(local), writer)
        simulation.therapist.policy = policy_named(policy, seed)
        simulation.run()
    turns = [asdict(line) | {"wording": _wording(line.by_model)} for line in simulation.spoken]
    for turn in turns:
        del turn["by_model"]
    emit({"turns": turns, "metrics": metrics_of(simulation)})


@app.command()
@with_cast
def score(
    cast: Cast,
    files: Files,
    rubric: Annotated[
        Literal["general", "cbt", "sfbt", "mbct"], typer.Option(case_sensitive=False)
    ] = "general",
) -> None:
    """Rate the therapist in each transcript. It is feedback, never a pass or a fail."""
    with closing(LocalToolkit()) as toolkit:
        _require_readers(toolkit)

        def rating_of(file: Path) -> Result:
            turns = cast.known_reading(file).turns
            rating = rate(turns, SHIPPED[rubric], toolkit)
            items = [asdict(item) | {"out_of": TOP_SCORE} for item in rating.items]
            unsafe = [{"turn": turn, "kind": kind} for turn, kind in rating.unsafe.items()]
            return {"total": rating.total, "items": items, "unsafe": unsafe}

        emit_each(files, rating_of)


def _require_readers(toolkit: Toolkit) -> None:
    for name in PRACTISING:
        toolkit.classifier(name)


def _wording(by_model: bool) -> str:
    return "model" if by_model else "authored"
