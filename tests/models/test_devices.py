import gguf
import pytest

from models import devices
from models.devices import Gpu
from tests.support.tiny_gguf import write_tiny_gguf

CARD = Gpu("A card", 4 * 2**30)


def test_a_card_is_preferred_to_integrated_graphics_with_more_memory(monkeypatch):
    monkeypatch.setattr(devices, "_gpus", lambda: [Gpu("Built in", 2**35, is_card=False), CARD])
    assert devices.best_gpu() == CARD


def test_the_layers_are_counted_without_the_vocabulary(tmp_path):
    file = write_tiny_gguf(tmp_path / "tiny.gguf", ["Fine."])
    before_the_vocabulary = file.read_bytes().partition(b"tokenizer.ggml.tokens")[0]
    file.write_bytes(before_the_vocabulary)
    assert devices.layers_that_fit(file, CARD, 2048) == (2, 2)


@pytest.mark.parametrize("cached_heads", [4, [0, 4] * 18])
def test_a_longer_context_leaves_room_for_fewer_layers(tmp_path, cached_heads):
    writer = gguf.GGUFWriter(file := tmp_path / "standard.gguf", "smollm3")
    writer.add_block_count(36)
    writer.add_embedding_length(2048)
    writer.add_head_count(16)
    writer.add_head_count_kv(cached_heads)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.close()
    card = Gpu("A small card", 2**30)
    fitting = [devices.layers_that_fit(file, card, context) for context in (2048, 32768)]
    assert fitting == [(37, 37), (6, 37)]


@pytest.mark.parametrize("data", [b"", b"<html>" * 20, b"GGUF" + b"\xff" * 99])
def test_a_damaged_file_has_no_layer_count(tmp_path, data):
    (tmp_path / "bad.gguf").write_bytes(data)
    with pytest.raises(ValueError, match=r"damaged|no layer count"):
        devices.layers_that_fit(tmp_path / "bad.gguf", CARD, 2048)
