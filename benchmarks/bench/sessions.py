"""One session under each arm: the engine whole, with a part left out, or replaced by a prompt."""

import random
from collections.abc import Callable
from functools import partial
from unittest.mock import patch

import assets
from benchmarks.bench.measures import Measures, session_measures
from core.domain.guided_course import Ending
from core.domain.roleplay import Roleplay
from core.guided import stages
from core.guided.completion import COMPLETE, completion
from core.guided.engine import usual_policy
from core.guided.intentions import Policy, by_rule
from core.guided.learned_policy import PROTOCOL, Learned
from core.guided.protocols import ENGINE, PROTOCOLS, Intention
from core.practice.client import replying
from core.practice.metrics import metrics_of
from core.practice.simulation import Simulation, simulation_of
from core.tasks.toolkit import Toolkit
from models.actor import ACTOR_FILE
from models.values import Prompt, Writer

Arm = Callable[[Roleplay, Toolkit, Writer | None], Measures]
_PLAIN = "You are a CBT therapist in a first session. Reply to the client in one or two sentences."
_WHOLE_PROTOCOL = f"{_PLAIN} Go through these stages in order:\n" + "\n".join(
    f"{number}. {stage.goal}" for number, stage in enumerate(PROTOCOLS[PROTOCOL].stages, start=1)
)
_EXCHANGES_IN_A_PROMPT = 20


def _measured(simulation: Simulation) -> Measures:
    return metrics_of(simulation) | session_measures(simulation.roleplay, simulation.toolkit)


def with_policy(
    make: Callable[[Roleplay], Policy], roleplay: Roleplay, toolkit: Toolkit, writer: Writer | None
) -> Measures:
    simulation = simulation_of(roleplay, PROTOCOL, toolkit, writer)
    simulation.therapist.policy = make(roleplay)
    return _measured(simulation.run())


def _at_random(roleplay: Roleplay) -> Policy:
    rng = random.Random(f"{roleplay.case.name}/{roleplay.seed}")
    drawn = rng.choices(list(ENGINE.intentions), k=200)
    return lambda working: drawn[len(working.spoken)]


def without_intentions(roleplay: Roleplay, toolkit: Toolkit, writer: Writer | None) -> Measures:
    with patch.dict(ENGINE.intentions, none=Intention(title="None", move="invite_more")):
        return with_policy(lambda _: lambda _: "none", roleplay, toolkit, writer)


def integrative(
    roleplay: Roleplay, toolkit: Toolkit, writer: Writer | None, *, without: str = ""
) -> Measures:
    """Runs and measures an integrative session, leaving out the part that `without` names.

    Without the recording, the engine forgets each reply once it has been scored.
    """
    simulation = simulation_of(roleplay, "integrative", toolkit, writer)
    working = simulation.therapist.working
    while not simulation.therapist.is_over:
        if working.current.key == without:
            stages.advance(working, Ending.SKIPPED)
        simulation.step()
        if without == "recording":
            working.facts, working.distortion = {}, None
    return _measured(simulation)


def prompted(
    instruction: str, roleplay: Roleplay, toolkit: Toolkit, writer: Writer | None
) -> Measures:
    """Runs and measures a session that the model leads, given only an instruction.

    Stages are scored from the side, by the engine's criteria and caps.
    """
    assert writer is not None
    met, heard = [], "Hello."
    history: list[tuple[str, str]] = []
    for stage in PROTOCOLS[PROTOCOL].stages:
        for _ in range(stage.cap):
            prompt = Prompt(instruction, tuple(history[-_EXCHANGES_IN_A_PROMPT:]), heard, 90)
            said = writer.write(prompt) or "Go on."
            roleplay.exchanges.append(replying.respond(roleplay, said, toolkit, writer))
            history.append((heard, said))
            heard = roleplay.exchanges[-1].client
            score = completion(
                stage.criterion, [heard], toolkit.classifier("dialogue"), toolkit.embedder()
            )
            if score >= COMPLETE:
                break
        met.append(score >= COMPLETE)
    success = sum(met) / len(met)
    return session_measures(roleplay, toolkit) | {
        "stage_success": success,
        "forced_transitions": 1 - success,
    }


POLICY, RANDOM = "trained policy", "random intentions"
TESTED: dict[str, Arm] = {
    POLICY: partial(with_policy, lambda _: Learned(assets.path("weights", "policy", ACTOR_FILE))),
    RANDOM: partial(with_policy, _at_random),
}
INTENTIONS = TESTED | {
    "rule": partial(with_policy, lambda _: by_rule),
    "stages without intentions": without_intentions,
}
PROMPTS: dict[str, Arm] = {
    "engine": partial(with_policy, lambda _: usual_policy),
    "plain prompt": partial(prompted, _PLAIN),
    "whole-protocol prompt": partial(prompted, _WHOLE_PROTOCOL),
}
STAGES: dict[str, Arm] = {"full": integrative} | {
    f"no {part}": partial(integrative, without=part)
    for part in ("exploration", "insight", "action", "recording")
}
