"""Tiny checkpoints with random weights, for the real trainers to work on."""

import json

import torch
from tokenizers import ByteLevelBPETokenizer
from transformers import (
    LlamaConfig,
    LlamaForCausalLM,
    PreTrainedTokenizerFast,
    SmolLM3Config,
    SmolLM3ForCausalLM,
)

END = "<|im_end|>"
# Like SmolLM3's, it writes the date, marks what is generated, and thinks unless it is told not to.
THINKING_TEMPLATE = (
    "Today is {{ strftime_now('%d %B %Y') }}.\n"
    "{% for m in messages %}{% generation %}{{ m.content }}<|im_end|>{% endgeneration %}"
    "{% endfor %}{% if enable_thinking is false %}<think></think>{% endif %}"
)


def write_tiny_checkpoint(folder):
    """A Llama, as the starter is."""
    config = LlamaConfig(
        hidden_size=32,
        intermediate_size=32,
        num_hidden_layers=2,
        num_attention_heads=1,
        **_write_tokenizer(folder),
    )
    LlamaForCausalLM(config).save_pretrained(folder)
    return _with_rope_theta(folder)


def write_tiny_standard(folder):
    """A SmolLM3 in two bfloat16 shards, just wide enough for Q4_K_M."""
    config = SmolLM3Config(
        hidden_size=256,
        intermediate_size=256,
        num_hidden_layers=4,
        num_attention_heads=4,
        num_key_value_heads=1,
        pad_token_id=None,
        **_write_tokenizer(folder, chat_template=THINKING_TEMPLATE),
    )
    torch.manual_seed(0)
    model = SmolLM3ForCausalLM(config)
    # An adapter cannot scale the output, which must be large for it to learn a line by heart.
    model.model.norm.weight.data *= 6
    model.bfloat16().save_pretrained(folder, max_shard_size="2MB")
    return _with_rope_theta(folder)


def _write_tokenizer(folder, **options):
    """Returns what the model's config must say of it."""
    pieces = ByteLevelBPETokenizer()
    pieces.train_from_iterator(
        ["You had the thought that it is too late."] * 3, special_tokens=[END]
    )
    PreTrainedTokenizerFast(
        tokenizer_object=pieces, eos_token=END, pad_token=END, **options
    ).save_pretrained(folder)
    return {
        "vocab_size": pieces.get_vocab_size(),
        "tie_word_embeddings": True,
        "bos_token_id": 0,
        "eos_token_id": 0,
    }


def _with_rope_theta(folder):
    """Puts it where the publisher's configs have it."""
    saved = json.loads((folder / "config.json").read_text())
    theta = saved["rope_parameters"]["rope_theta"]
    (folder / "config.json").write_text(json.dumps(saved | {"rope_theta": theta}))
    return folder
