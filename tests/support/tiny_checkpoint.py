"""A Llama checkpoint of a few kilobytes with random weights, for the real trainers to work on."""

import json

from tokenizers import ByteLevelBPETokenizer
from transformers import LlamaConfig, LlamaForCausalLM, PreTrainedTokenizerFast

END = "<|im_end|>"


def write_tiny_checkpoint(folder):
    pieces = ByteLevelBPETokenizer()
    pieces.train_from_iterator(
        ["You had the thought that it is too late."] * 3, special_tokens=[END]
    )
    PreTrainedTokenizerFast(tokenizer_object=pieces, eos_token=END, pad_token=END).save_pretrained(
        folder
    )
    shape = {
        "hidden_size": 32,
        "intermediate_size": 32,
        "num_hidden_layers": 2,
        "num_attention_heads": 1,
    }
    config = LlamaConfig(
        vocab_size=pieces.get_vocab_size(),
        tie_word_embeddings=True,
        bos_token_id=0,
        eos_token_id=0,
        **shape,
    )
    LlamaForCausalLM(config).save_pretrained(folder)
    saved = json.loads((folder / "config.json").read_text())
    (folder / "config.json").write_text(json.dumps(saved | {"rope_theta": 10000.0}))
    return folder
