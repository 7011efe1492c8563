import gguf
import llama_cpp
import numpy as np
import pytest

from models import gguf_export
from models.gguf_export import GgufExport
from tests.support.sharded_checkpoint import HEADS, WIDTH, write_sharded_checkpoint
from tests.support.tiny_gguf import TEMPLATE


@pytest.fixture(autouse=True)
def weights(tmp_path):
    return write_sharded_checkpoint(tmp_path / "checkpoint")


def export(target, quantisation="Q4_0"):
    """Returns how many tensors had to be written."""
    job = GgufExport(target.with_name("checkpoint"), None, target, "Tiny", quantisation)
    (done, total), steps = job.begin(), 0
    while done < total:
        done, steps = job.advance(), steps + 1
    assert target.stat().st_size == total
    return steps


def test_the_tokenizer_and_the_template_are_the_checkpoints(tmp_path):
    export(tmp_path / "a.gguf")
    fields = {k: f.contents() for k, f in gguf.GGUFReader(tmp_path / "a.gguf").fields.items()}
    assert fields["general.architecture"] == "smollm3"
    assert fields["tokenizer.chat_template"] == TEMPLATE
    assert fields["tokenizer.ggml.pre"] == "llama-bpe"
    assert fields["tokenizer.ggml.add_bos_token"] is False
    assert fields["tokenizer.ggml.tokens"][fields["tokenizer.ggml.eos_token_id"]] == "<|im_end|>"
    kinds = [gguf.TokenType(kind).name for kind in fields["tokenizer.ggml.token_type"][-5:]]
    assert kinds == ["NORMAL", "CONTROL", "CONTROL", "USER_DEFINED", "USER_DEFINED"]


def test_weights_read_a_head_at_a_time_are_in_llama_cpps_order(tmp_path, weights, monkeypatch):
    monkeypatch.setattr(gguf_export, "_ROWS_AT_ONCE", WIDTH // HEADS)
    export(tmp_path / "a.gguf", "Q8_0")
    written = {tensor.name: tensor.data for tensor in gguf.GGUFReader(tmp_path / "a.gguf").tensors}
    key = weights["model.layers.3.self_attn.k_proj.weight"]
    for name, expected in {
        "token_embd.weight": weights["model.embed_tokens.weight"],
        "blk.3.attn_k.weight": key.reshape(HEADS // 2, 2, -1, WIDTH).swapaxes(1, 2),
    }.items():
        packed = gguf.quantize(expected.reshape(-1, WIDTH), gguf.GGMLQuantizationType.Q8_0)
        assert np.array_equal(written[name], packed)
    assert np.array_equal(written["output_norm.weight"], weights["model.norm.weight"])


@pytest.mark.parametrize("quantisation", ["Q4_0", "Q4_K_M"])
def test_each_tensor_is_of_the_kind_that_llama_cpp_chooses(tmp_path, quantisation):
    ours, wide, theirs = (tmp_path / f"{name}.gguf" for name in ("ours", "wide", "theirs"))
    export(ours, quantisation)
    export(wide, "Q8_0")
    options = llama_cpp.llama_model_quantize_default_params()
    options.ftype, options.allow_requantize = gguf.LlamaFileType[f"MOSTLY_{quantisation}"], True
    assert llama_cpp.llama_model_quantize(bytes(wide), bytes(theirs), options) == 0
    kinds = [{t.name: t.tensor_type for t in gguf.GGUFReader(f).tensors} for f in (ours, theirs)]
    assert kinds[0] == kinds[1]


def test_a_conversion_resumes_from_its_last_whole_tensor(tmp_path):
    target = tmp_path / "a.gguf"
    steps, whole = export(target), target.read_bytes()
    target.write_bytes(whole[: len(whole) // 2])
    assert 0 < export(target) < steps
    assert target.read_bytes() == whole
    assert export(target) == 0
    assert export(target, "Q8_0") == steps
