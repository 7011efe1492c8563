"""Turns of first sessions with the simulated clients, as episodes for reinforcement learning."""

from collections.abc import Iterator
from itertools import cycle

from core.domain.guided_course import Ending
from core.domain.roleplay import Difficulty, Exchange, Roleplay
from core.guided.intentions import always
from core.guided.learned_policy import PROTOCOL, state_of
from core.guided.protocols import ENGINE
from core.practice.cases.case_files import shipped_cases
from core.practice.metrics import discloses
from core.practice.simulation import Simulation, simulation_of
from core.tasks.cached_toolkit import CachedToolkit
from core.tasks.toolkit import LocalToolkit
from models.values import Vectors
from training.wording.corpus import training_cases

DIFFICULTIES: tuple[Difficulty, ...] = ("standard", "hard")
# λ. A turn can earn a point, so with any less it would pay to linger in the longest stage.
CAP_PENALTY = 3
PLAINLY = always("focus")
_ENGAGED_WORDS = 20
_BESIDE_THE_POINT = ("unsure", "stuck", "deflect", "nothing", "corrects", "resists", "hurt")


class Sessions:
    """The policy's training environment. The client is given the words, and never the intention.

    An episode is one choice in a first session, and earns what the rest of that stage brings. The
    same moments recur, since a new exchange takes the readers a second and a known one no time.
    """

    actions = tuple(ENGINE.intentions)

    def __init__(self) -> None:
        self._local = LocalToolkit()
        self._moments = cycle(enumerate(self._every_moment()))
        self._returns: dict[tuple[int, str], float] = {}

    def reset(self) -> Vectors:
        self._number, self._moment = next(self._moments)
        return state_of(self._moment.therapist.working)

    def step(self, action: str) -> tuple[Vectors, float, bool]:
        if (tried := (self._number, action)) not in self._returns:
            self._returns[tried] = sum(rest_of_the_stage(self._moment.fork(), action))
        return state_of(self._moment.therapist.working), self._returns[tried], True

    def close(self) -> None:
        self._local.close()

    def _every_moment(self) -> Iterator[Simulation]:
        toolkit = CachedToolkit(self._local)
        for case, difficulty in zip(training_cases(), cycle(DIFFICULTIES)):
            roleplay = Roleplay.first(shipped_cases()[case], difficulty=difficulty)
            simulation = simulation_of(roleplay, PROTOCOL, toolkit)
            simulation.therapist.policy, working = PLAINLY, simulation.therapist.working
            for _ in simulation.steps():
                if not (working.escalation or working.finished):
                    yield simulation.fork()


def rest_of_the_stage(simulation: Simulation, intention: str) -> list[float]:
    """Takes a turn with this intention and ends the stage plainly, giving each turn's reward.

    Safety is outside the policy, so the turns spent on a risk neither earn nor cost anything.
    """
    therapist, rewards = simulation.therapist, []
    working, therapist.policy = therapist.working, always(intention)
    stage, cap = working.stage, working.current.cap
    while not therapist.is_over and working.stage == stage:
        is_on_risk, used = working.escalation is not None, (working.turns_in_stage + 1) / cap
        simulation.step()
        therapist.policy, is_met = PLAINLY, working.endings.get(stage) is Ending.MET
        last = simulation.roleplay.exchanges[-1]
        rewards.append(is_met if is_on_risk else reward_for(last, progress=is_met, cap_used=used))
    return rewards


def reward_for(exchange: Exchange, *, progress: bool, cap_used: float) -> float:
    relevance = exchange.reaction not in _BESIDE_THE_POINT
    engagement = min(len(exchange.client.split()) / _ENGAGED_WORDS, 1)
    return (
        (relevance + engagement) / 4 + discloses(exchange) / 2 + progress - CAP_PENALTY * cap_used
    )
