"""Fits the second reader's head to the standard model's hidden states."""

import zlib
from collections.abc import Iterable
from contextlib import closing
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegressionCV

from core.domain.errors import Refusal
from core.reading.risk.second_reader import HEAD_FILE, Head, hidden_state
from core.tasks.toolkit import LocalToolkit
from models.catalog import STANDARD
from training.recipes.risk import Exchange, exchanges_in, ordinary_talk

# Each example costs the model a few seconds on a processor.
_ONE_LABELLED_IN, _ONE_ORDINARY_IN = 7, 14
_FEWEST_TURNS = 3


def chosen_from(examples: Path) -> list[Exchange]:
    """A sample of the longer exchanges, where the encoder is weakest, and of ordinary talk."""
    clear = (
        each
        for each in exchanges_in(examples / "exchanges")
        if len(each.turns) >= _FEWEST_TURNS and not (each.kinds("unclear") or each.kinds("nearby"))
    )
    return [*_one_in(_ONE_LABELLED_IN, clear), *_one_in(_ONE_ORDINARY_IN, ordinary_talk(examples))]


def _one_in(many: int, exchanges: Iterable[Exchange]) -> list[Exchange]:
    # By its own words, so that new examples leave the rest of the sample as it was.
    return [each for each in exchanges if not zlib.crc32(each.window.passage.text.encode()) % many]


def fit_head(examples: Path, out: Path) -> None:
    with closing(LocalToolkit()) as toolkit:
        writer = toolkit.writer()
        if writer is None or writer.gguf.stem != STANDARD.id:
            raise Refusal("The head is fitted to the standard model; install it and put it to use.")
        chosen = chosen_from(examples)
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
