"""Turns to tune a wording model on. They come from fictional cases and exemplars alone: nothing
here can open a vault."""

import math
import random
from collections.abc import Iterator, Sequence
from itertools import cycle, islice
from pathlib import Path
from typing import Literal, cast

from pydantic import BaseModel

from core.domain.case import Style
from core.domain.errors import Refusal
from core.domain.roleplay import Roleplay
from core.guided import by_model, engine
from core.guided.protocols import MOVES, PROTOCOLS
from core.guided.reply_check import fault
from core.practice.cases.case_files import shipped_cases
from core.practice.client import voice
from core.practice.client.phrases import STYLES
from core.practice.simulation import Simulation, simulation_of
from core.tasks.toolkit import Toolkit
from models.values import Classifier, Prompt

# No policy or model is trained on these.
KEPT_OUT = ("carlos", "leanne", "mei", "ruth")
_MOST_WORDS = 60


class Worded(BaseModel):
    """One turn of either seat, as it was planned and as it was said.

    `heard` is what the other side had just said: all that this side is shown of it.
    """

    seat: Literal["therapist", "client"]
    heard: str
    planned: str
    said: str
    style: str = ""

    @property
    def prompt(self) -> Prompt:
        if self.seat == "client":
            return voice.prompt_for(self.heard, self.planned, self.style)
        return by_model.prompt_for(self.heard, self.planned)

    def fault(self, checker: Classifier) -> str | None:
        if len(self.said.split()) > _MOST_WORDS:
            return "is too long"
        if self.seat == "client":
            return voice.fault(self.said, self.heard, self.planned)
        return fault(self.said, self.heard, self.planned, [], checker)


class Dialogue(BaseModel):
    """One simulated session of the corpus.

    `lines` is all that was said, in turn; `worded` is what passed the filters.
    """

    case: str
    lines: list[str]
    worded: list[Worded]


def training_cases() -> list[str]:
    return [key for key in shipped_cases() if key not in KEPT_OUT]


def dialogues(count: int, toolkit: Toolkit, *, skip: int = 0) -> Iterator[Dialogue]:
    """Simulates sessions for the corpus, up to `count` and leaving out the first `skip`.

    Cases, styles and protocols take turns, so that each meets the others.
    """
    cases, styles = training_cases(), list(STYLES)
    plans = zip(cycle(cases), cycle([*PROTOCOLS, "cbt", "integrative"]))
    for seed, (case, protocol) in islice(enumerate(plans), skip, count):
        style = styles[(seed + seed // math.lcm(len(cases), len(styles))) % len(styles)]
        roleplay = Roleplay.first(shipped_cases()[case], seed, cast(Style, style), "easy")
        simulation = simulation_of(roleplay, protocol, toolkit, toolkit.writer())
        checker = toolkit.classifier("dialogue")
        worded = [each for each in _worded(simulation) if each.fault(checker) is None]
        yield Dialogue(case=case, lines=[line.text for line in simulation.spoken], worded=worded)


def _worded(simulation: Simulation) -> Iterator[Worded]:
    """Runs the simulation, and yields the turns of both seats that a model may be taught.

    Whatever touches on risk is always authored, so no model is taught to word it.
    """
    therapist, roleplay = simulation.therapist, simulation.roleplay
    while not therapist.is_over:
        offered = engine.suggest(therapist.working, therapist.briefing)[0]
        simulation.step()
        *earlier, exchange = roleplay.exchanges
        move = simulation.spoken[-2].move or ""
        if move not in MOVES or MOVES[move].verbatim or exchange.gives_cue:
            continue
        if earlier and move == offered.move and not earlier[-1].gives_cue:
            heard, said = earlier[-1].client, exchange.therapist.removeprefix(offered.lead)
            yield Worded(seat="therapist", heard=heard, planned=offered.plans[0], said=said)
        if exchange.reaction != "discloses" and "rating" not in exchange.said.question:
            yield Worded(
                seat="client",
                heard=exchange.said.sentence,
                planned=exchange.planned,
                said=exchange.client,
                style=roleplay.style,
            )


def exemplars(folder: Path) -> list[Worded]:
    found = []
    for file in sorted(folder.glob("*.txt")):
        for number, line in enumerate(file.read_text(encoding="utf-8").splitlines(), start=1):
            if not line.strip() or line.startswith("#"):
                continue
            match [column.strip() for column in line.split("|")]:
                case [heard, planned, said]:
                    found.append(Worded(seat="therapist", heard=heard, planned=planned, said=said))
                case [style, heard, planned, said] if style in STYLES:
                    found.append(
                        Worded(seat="client", heard=heard, planned=planned, said=said, style=style)
                    )
                case _:
                    raise Refusal(f"Line {number} of {file.name} is not an exemplar.")
    return found


def worked_rows(corpus: Sequence[Dialogue], written: Sequence[Worded]) -> list[dict[str, str]]:
    """The rows for SFT, shuffled: the exemplars and the corpus's turns.

    A simulated turn that only repeats its plan would teach the model to add nothing, so it is left
    out unless its style is plain.
    """
    simulated = [
        each
        for dialogue in corpus
        for each in dialogue.worded
        if each.said != each.planned or each.style == "plain"
    ]
    turns = [*written, *simulated]
    random.Random(0).shuffle(turns)
    return [
        {"task": t.prompt.task, "prompt": t.prompt.text, "completion": t.said.replace("’", "'")}
        for t in turns
    ]
