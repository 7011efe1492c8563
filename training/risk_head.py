"""Fits the second reader's head to the standard model's hidden states."""

import random
from contextlib import closing
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegressionCV

from core.domain.errors import Refusal
from core.reading.risk.second_reader import HEAD_FILE, Head, hidden_state
from core.tasks.toolkit import LocalToolkit
from models.catalog import STANDARD
from training.recipes.recipe import SEED
from training.recipes.risk import exchanges_in, ordinary_talk

# Each example costs the model a few seconds on a processor.
_LABELLED, _ORDINARY = 220, 20


def fit_head(examples: Path, out: Path) -> None:
    with closing(LocalToolkit()) as toolkit:
        writer = toolkit.writer()
        if writer is None or writer.gguf.stem != STANDARD.id:
            raise Refusal("The head is fitted to the standard model; install it and put it to use.")
        clear = [
            each
            for each in exchanges_in(examples / "exchanges")
            if not (each.kinds("unclear") or each.kinds("nearby"))
        ]
        rng, talk = random.Random(SEED), list(ordinary_talk(examples))
        chosen = [*rng.sample(clear, _LABELLED), *rng.sample(talk, _ORDINARY)]
        states = np.array([hidden_state(each.window, writer) for each in chosen])
    centre, spread = states.mean(0), states.std(0)
    fitted = LogisticRegressionCV(
        Cs=np.logspace(-3, 0, 7),
        l1_ratios=(0,),
        scoring="neg_log_loss",
        max_iter=2000,
        use_legacy_attributes=False,
    ).fit((states - centre) / spread, [bool(each.kinds("current")) for each in chosen])
    weights = fitted.coef_[0] / spread
    head = Head(weights=weights.round(3).tolist(), bias=fitted.intercept_[0] - centre @ weights)
    out.mkdir(parents=True, exist_ok=True)
    (out / HEAD_FILE).write_text(head.model_dump_json() + "\n", encoding="utf-8")
