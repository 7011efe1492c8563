"""A ceiling for any policy: it tries each intention on a copy of the client before choosing."""

from core.domain.guided_course import Ending
from core.guided.protocols import ENGINE
from core.practice.simulation import Simulation
from training.policy_episodes import rest_of_the_stage


def best_intention(simulation: Simulation) -> str:
    """The intention that ends the stage best, if only its own questions follow."""
    working = simulation.therapist.working
    if working.escalation or working.finished:
        return "focus"
    return max(ENGINE.intentions, key=lambda key: _outcome(simulation.fork(), key))


def _outcome(trial: Simulation, intention: str) -> tuple[bool, int, float]:
    """Whether the stage is met, then how soon, then the trust that it leaves for the next."""
    working, stage = trial.therapist.working, trial.therapist.working.stage
    turns = len(rest_of_the_stage(trial, intention))
    return working.endings.get(stage) is Ending.MET, -turns, trial.roleplay.state.trust
