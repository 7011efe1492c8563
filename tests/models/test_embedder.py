import numpy as np
import pytest

TEXTS = ["I lie awake most nights, going over the day.", "Rent is due.", "I can't sleep."]


def test_vectors_follow_meaning_and_not_the_batch(real_toolkit):
    embedder = real_toolkit.embedder()
    awake, rent, sleep = together = embedder.embed(TEXTS)
    assert awake @ sleep > 0.4 > awake @ rent
    assert np.linalg.norm(together, axis=1) == pytest.approx(1, abs=1e-5)
    assert embedder.embed(TEXTS[1:2])[0] == pytest.approx(rent, abs=1e-5)
