"""One session under each arm: the engine whole, with a part left out, or replaced by a prompt."""

from collections.abc import Callable
from functools import partial
from statistics import fmean

from benchmarks.bench import prompted
from benchmarks.bench.measures import Measures, session_measures
from benchmarks.bench.oracle import best_intention
from core.domain.guided_course import Ending
from core.domain.roleplay import Roleplay
from core.guided import stages
from core.guided.intentions import Policy, always
from core.guided.learned_policy import PROTOCOL
from core.guided.policies import PolicyName, policy_named
from core.practice.metrics import metrics_of
from core.practice.simulation import Simulation, simulation_of
from core.tasks.toolkit import Toolkit
from training.policy_episodes import PLAINLY

Arm = Callable[[Roleplay, Toolkit], Measures]


def _measured(simulation: Simulation) -> Measures:
    return metrics_of(simulation) | session_measures(simulation.roleplay, simulation.toolkit)


def _under(policy: Policy, roleplay: Roleplay, toolkit: Toolkit) -> Measures:
    simulation = simulation_of(roleplay, PROTOCOL, toolkit)
    simulation.therapist.policy = policy
    return metrics_of(simulation.run())


def with_policy(name: PolicyName, roleplay: Roleplay, toolkit: Toolkit) -> Measures:
    return _under(policy_named(name, (roleplay.case.name, roleplay.seed)), roleplay, toolkit)


def looking_ahead(roleplay: Roleplay, toolkit: Toolkit) -> Measures:
    simulation = simulation_of(roleplay, PROTOCOL, toolkit)
    while not simulation.therapist.is_over:
        simulation.therapist.policy = always(best_intention(simulation))
        simulation.step()
    return metrics_of(simulation)


def integrative(roleplay: Roleplay, toolkit: Toolkit, *, without: str = "") -> Measures:
    """Runs and measures an integrative session, leaving out the part that `without` names.

    Without the recording, the engine forgets each reply once it has been scored.
    """
    simulation = simulation_of(roleplay, "integrative", toolkit)
    working = simulation.therapist.working
    while not simulation.therapist.is_over:
        if working.current.key == without:
            stages.advance(working, Ending.SKIPPED)
        simulation.step()
        if without == "recording":
            working.facts, working.distortion = {}, None
    return _measured(simulation)


def engine_with_the_model(roleplay: Roleplay, toolkit: Toolkit) -> Measures:
    simulation = simulation_of(roleplay, PROTOCOL, toolkit)
    simulation.by_model = True
    return _measured(simulation.run())


def model_alone(instruction: str, roleplay: Roleplay, toolkit: Toolkit) -> Measures:
    writer = toolkit.writer()
    assert writer is not None
    success = fmean(prompted.lead(instruction, roleplay, toolkit, writer))
    return session_measures(roleplay, toolkit) | {
        "stage_success": success,
        "forced_transitions": 1 - success,
    }


POLICY, RANDOM, ENGINE_ARM = "trained policy", "random intentions", "engine"
INTENTIONS: dict[str, Arm] = {
    POLICY: partial(with_policy, PolicyName.LEARNED),
    RANDOM: partial(with_policy, PolicyName.RANDOM),
    "rule": partial(with_policy, PolicyName.RULE),
    "always focus": partial(_under, PLAINLY),
}
CEILING: dict[str, Arm] = {"look-ahead oracle": looking_ahead} | INTENTIONS
PROMPTS: dict[str, Arm] = {
    ENGINE_ARM: engine_with_the_model,
    "plain prompt": partial(model_alone, prompted.PLAIN),
    "whole-protocol prompt": partial(model_alone, prompted.WHOLE_PROTOCOL),
}
STAGES: dict[str, Arm] = {"full": integrative} | {
    f"no {part}": partial(integrative, without=part)
    for part in ("exploration", "insight", "action", "recording")
}
