"""First sessions with the simulated clients, as episodes for reinforcement learning."""

from itertools import count, product

from core.domain.guided_course import Ending
from core.domain.roleplay import Difficulty, Exchange, Roleplay
from core.guided.learned_policy import PROTOCOL, state_of
from core.guided.protocols import ENGINE
from core.practice.cases.case_files import shipped_cases
from core.practice.metrics import discloses
from core.practice.simulation import simulation_of
from core.tasks.cached_toolkit import CachedToolkit
from core.tasks.toolkit import LocalToolkit
from models.values import Vectors
from training.wording.corpus import training_cases

DIFFICULTIES: tuple[Difficulty, ...] = ("standard", "hard")
# λ. A turn earns about half a point, so with any less it would pay to linger in a stage.
CAP_PENALTY = 1.5
_ENGAGED_WORDS = 20
_BESIDE_THE_POINT = ("unsure", "stuck", "deflect", "nothing", "corrects", "resists", "hurt")


class Sessions:
    """The policy's training environment, in which each episode is one simulated first session.

    The wording is authored, which is quick. The client is given the words, and never the intention.
    """

    actions = tuple(ENGINE.intentions)

    def __init__(self) -> None:
        self._local = LocalToolkit()
        self._toolkit = CachedToolkit(self._local)
        self._plans = list(product(DIFFICULTIES, training_cases()))
        self._numbers = count()

    def reset(self) -> Vectors:
        difficulty, case = self._plans[next(self._numbers) % len(self._plans)]
        roleplay = Roleplay.first(shipped_cases()[case], difficulty=difficulty)
        self._simulation = simulation_of(roleplay, PROTOCOL, self._toolkit)
        return state_of(self._simulation.therapist.working)

    def step(self, action: str) -> tuple[Vectors, float, bool]:
        therapist = self._simulation.therapist
        working, therapist.policy = therapist.working, lambda _: action
        stage, used = working.stage, working.turns_in_stage / working.current.cap
        self._simulation.step()
        progress = working.stage > stage and working.endings[stage] is Ending.MET
        reward = reward_for(
            self._simulation.roleplay.exchanges[-1], progress=progress, cap_used=used
        )
        return state_of(working), reward, working.finished or therapist.is_over

    def close(self) -> None:
        self._local.close()


def reward_for(exchange: Exchange, *, progress: bool, cap_used: float) -> float:
    relevance = exchange.reaction not in _BESIDE_THE_POINT
    engagement = min(len(exchange.client.split()) / _ENGAGED_WORDS, 1)
    return (
        (relevance + engagement) / 4 + discloses(exchange) / 2 + progress - CAP_PENALTY * cap_used
    )
