import os
from contextlib import closing

import pytest

from models.processes import WriterProcess


class GpuWitness:
    """A wording model that tells what it was allowed, and may fail on the GPU."""

    def __init__(self, gguf, may_use_gpu):
        if may_use_gpu and gguf.stem == "too-large":
            raise MemoryError
        self._seen = (may_use_gpu, os.environ.get("GGML_METAL_DEVICES"))

    def device(self):
        return self._seen


@pytest.mark.parametrize(
    ("choice", "model", "seen"),
    [("", "small", (True, None)), ("Off", "small", (False, "0")), ("", "too-large", (False, "0"))],
)
def test_a_gpu_that_is_off_or_has_failed_is_hidden(monkeypatch, tmp_path, choice, model, seen):
    monkeypatch.setenv("THOUGHTLINE_GPU", choice)
    witness = "tests.models.test_processes:GpuWitness"
    with closing(WriterProcess(tmp_path / f"{model}.gguf", witness)) as writer:
        assert writer.device() == seen
    assert "GGML_METAL_DEVICES" not in os.environ
