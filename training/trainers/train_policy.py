"""Trains a small policy with PPO, at DeepSAGE's settings, and saves its actor.

python -m training.trainers.train_policy MODULE:EPISODES STEPS OUT_FOLDER
"""

import pkgutil
import sys
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from typing import Any, Protocol

import gymnasium
import numpy as np
import torch
from stable_baselines3 import PPO
from stable_baselines3.common.callbacks import BaseCallback
from stable_baselines3.common.monitor import Monitor

from models.actor import ACTOR_FILE, save_actor
from models.values import Vectors

ACTOR_RATE, CRITIC_RATE = 3e-4, 1e-3
STEPS_AN_UPDATE, EPOCHS, BATCH_SIZE = 1000, 4, 50
CLIP, DISCOUNT, HIDDEN = 0.2, 0.99, [64, 64]


class Episodes(Protocol):
    actions: Sequence[str]

    def reset(self) -> Vectors: ...

    def step(self, action: str) -> tuple[Vectors, float, bool]: ...

    def close(self) -> None: ...


class _Environment(gymnasium.Env[Vectors, np.int64]):
    def __init__(self, episodes: Episodes) -> None:
        self._episodes = episodes
        self.action_space = gymnasium.spaces.Discrete(len(episodes.actions))
        self.observation_space = gymnasium.spaces.Box(-1, 1, episodes.reset().shape)

    def reset(self, **_: Any) -> tuple[Vectors, dict[str, Any]]:
        return self._episodes.reset(), {}

    def step(self, action: np.int64) -> tuple[Vectors, float, bool, bool, dict[str, Any]]:
        state, reward, over = self._episodes.step(self._episodes.actions[int(action)])
        return state, reward, over, False, {}


class _TwoRates(PPO):  # type: ignore[misc]
    """PPO with one learning rate for the actor and another for the critic.

    The library gives them one rate, and the paper two.
    """

    def _setup_model(self) -> None:
        super()._setup_model()
        groups: list[dict[str, Any]] = [
            {
                "params": [
                    p for n, p in self.policy.named_parameters() if ("value" in n) == critic
                ],
                "lr": rate,
            }
            for critic, rate in ((False, ACTOR_RATE), (True, CRITIC_RATE))
        ]
        self.policy.optimizer = torch.optim.Adam(groups, eps=1e-5)

    def _update_learning_rate(self, optimizers: Any) -> None:
        """Does nothing, so that both rates stay as they are."""


class _Checkpoints(BaseCallback):  # type: ignore[misc]
    def __init__(self, actions: Sequence[str], file: Path) -> None:
        super().__init__()
        self._actions, self._file = actions, file

    def _on_step(self) -> bool:
        return True

    def _on_rollout_start(self) -> None:
        policy: Any = self.model.policy
        layers = [*policy.mlp_extractor.policy_net[::2], policy.action_net]
        weights = [(layer.weight.detach().numpy(), layer.bias.detach().numpy()) for layer in layers]
        save_actor(self._file, weights, self._actions)
        if returns := [episode["r"] for episode in self.model.ep_info_buffer or ()]:
            print(f"{self.num_timesteps} steps: mean return {np.mean(returns):.2f}", flush=True)

    def _on_training_end(self) -> None:
        self._on_rollout_start()


def train(episodes: Episodes, steps: int, out: Path) -> None:
    out.mkdir(parents=True, exist_ok=True)
    torch.set_num_threads(1)
    learner = _TwoRates(
        "MlpPolicy",
        Monitor(_Environment(episodes)),
        n_steps=min(steps, STEPS_AN_UPDATE),
        batch_size=min(steps, BATCH_SIZE),
        n_epochs=EPOCHS,
        gamma=DISCOUNT,
        clip_range=CLIP,
        policy_kwargs={"net_arch": {"pi": HIDDEN, "vf": HIDDEN}},
        seed=0,
        device="cpu",
    )
    learner.learn(steps, _Checkpoints(episodes.actions, out / ACTOR_FILE))


if __name__ == "__main__":
    with closing(pkgutil.resolve_name(sys.argv[1])()) as made:
        train(made, int(sys.argv[2]), Path(sys.argv[3]))
