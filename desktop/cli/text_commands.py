"""Commands that have the models read text, and need no vault."""

from collections.abc import Sequence
from contextlib import closing
from enum import StrEnum
from pathlib import Path

import typer

from core.domain.turns import Turn, require_within_limit
from core.domain.vocabulary import DISTORTIONS, Coverage, Role
from core.guided.planning.model_led import ModelLed
from core.guided.replay import replay
from core.reading import school
from core.reading.detectors.flags import DistortionFlag, Screening
from core.reading.risk.flags import RiskFlag
from core.reading.screening import read_twice, screen
from core.tasks.cached_toolkit import CachedToolkit
from core.tasks.toolkit import LocalToolkit, Toolkit
from core.text.transcripts.reading import clean
from desktop.cli.cast import Cast, with_cast
from desktop.cli.inputs import Files, Lines, lines_of, text_in
from desktop.cli.output import Result, emit_each, turn_of
from desktop.cli.protocol_option import ProtocolName, require_protocol

app = typer.Typer()


class Voice(StrEnum):
    CLIENT = "client"
    THERAPIST = "therapist"
    RECAP = "recap"


@app.command()
def analyze(file: Lines, role: Voice = Voice.CLIENT) -> None:
    """Find distortions, risks and the therapist's skill in each line."""
    with closing(LocalToolkit()) as toolkit:
        toolkit.classifier("detectors")
        emit_each(lines_of(file), lambda line: analysis_of(text_in(line), Role(role), toolkit))


def analysis_of(text: str, role: Role, toolkit: Toolkit) -> Result:
    require_within_limit(text)
    # Quotes must be found in the text as it was given, so nothing in it is tidied.
    screening = _screened([Turn("", role, text.encode(errors="replace").decode())], toolkit)
    analysed = screening.coverage is not Coverage.OTHER_LANGUAGE and bool(clean(text).strip())
    return {
        "analysed": analysed,
        "partly": screening.coverage is Coverage.PART,
        "distortions": [*map(_distortion, screening.distortions)],
        "ranking": screening.ranking or list(DISTORTIONS if analysed else ()),
        "risks": [_risk(flag) for flag in screening.risks if not flag.past],
        "risk_history": [_quoted(flag) for flag in screening.risks if flag.past],
        "skill": screening.skills.get(0),
        "techniques": [flag.technique for flag in screening.techniques],
    }


@app.command("screen")
@with_cast
def screen_files(cast: Cast, files: Files) -> None:
    """Find the risks and distortions in each whole session, as the window does."""
    with closing(LocalToolkit()) as toolkit:
        toolkit.classifier("detectors")
        emit_each(files, lambda file: screening_of(cast.known_reading(file).whole, toolkit))


def screening_of(turns: Sequence[Turn], toolkit: Toolkit) -> Result:
    def placed(flag: RiskFlag | DistortionFlag) -> dict[str, object]:
        return {"turn": turn_of(flag.span, turns[flag.span.turn].role)}

    screening = _screened(turns, toolkit)
    return {
        "analysed": screening.coverage is not Coverage.OTHER_LANGUAGE,
        "partly": screening.coverage is Coverage.PART,
        "risks": [_risk(flag) | placed(flag) for flag in screening.risks if not flag.past],
        "risk_history": [_quoted(flag) | placed(flag) for flag in screening.risks if flag.past],
        "distortions": [_distortion(flag) | placed(flag) for flag in screening.distortions],
    }


def _screened(turns: Sequence[Turn], toolkit: Toolkit) -> Screening:
    return read_twice(screen(turns, toolkit)[0], turns, toolkit)


def _quoted(flag: RiskFlag) -> dict[str, object]:
    return {"kind": flag.kind, "quote": flag.span.quote}


def _risk(flag: RiskFlag) -> dict[str, object]:
    return _quoted(flag) | {"level": flag.level, "hints": [span.quote for span in flag.spans[1:]]}


def _distortion(flag: DistortionFlag) -> dict[str, object]:
    return {
        "type": flag.type,
        "quote": flag.span.quote,
        "severity": flag.severity,
        "confidence": flag.confidence,
        "other_types": flag.others,
    }


@app.command()
def route(file: Lines) -> None:
    """Recommend SFBT, CBT or MBCT for each case description."""
    with closing(LocalToolkit()) as toolkit:
        toolkit.classifier("paperwork")

        def recommendation(line: str) -> Result:
            require_within_limit(text := text_in(line))
            found = school.recommend_with(toolkit, [clean(text)])
            reasons = [f"{r.school}: {r.indication}: “{r.quote}”" for r in found.reasons]
            if found.school is None:
                reasons.append(school.TOO_LITTLE)
            return {"school": found.school, "scores": found.scores, "reasons": reasons}

        emit_each(lines_of(file), recommendation)


@app.command()
@with_cast
def suggest(
    cast: Cast,
    files: Files,
    protocol: ProtocolName = "cbt",
) -> None:
    """Suggest the therapist's next turn in each transcript."""
    require_protocol(protocol)
    with closing(LocalToolkit()) as local:
        toolkit = CachedToolkit(local)
        toolkit.classifier("dialogue")

        def next_turn(file: Path) -> Result:
            turns = cast.known_reading(file).turns
            *_, (working, briefing) = replay(turns, protocol, toolkit)
            best = ModelLed(toolkit)(working, briefing)[0]
            held = working.concern
            return {
                "stage": working.current.key,
                "concern": held.kind if held and held.sure else None,
                "move": best.move,
                "text": best.text,
                "wording": "model" if best.by_model else "authored",
                "escalation": {"kind": best.guidance.kind} if best.guidance else None,
                "why": best.why,
                "screened": all(line.heard.screened for line in working.lines if line.heard),
            }

        emit_each(files, next_turn)
