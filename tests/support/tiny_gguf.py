"""A Qwen3 GGUF of a few kilobytes, which always writes the same words."""

import gguf
import numpy as np

# The two things that the app relies on in Qwen3's template: ChatML, and its thinking switch.
TEMPLATE = (
    "{% for m in messages %}<|im_start|>{{ m.role }}\n{{ m.content }}<|im_end|>\n{% endfor %}"
    "{% if add_generation_prompt %}<|im_start|>assistant\n"
    "{% if enable_thinking is defined and enable_thinking is false %}<think>\n\n</think>\n\n"
    "{% endif %}{% endif %}"
)
CONTROL = ["<|im_start|>", "<|im_end|>"]
WIDTH = 32


def write_tiny_gguf(path, says):
    """`says` is a list of distinct pieces, each of which leads to the next."""
    byte_tokens = list(gguf.vocab.bytes_to_unicode().values())
    added = [piece for piece in says if piece not in CONTROL]
    tokens = [*byte_tokens, "ĠĠ", *CONTROL, *added]
    kinds = [gguf.TokenType.NORMAL] * 257 + [gguf.TokenType.CONTROL] * 2
    embeddings, output = np.zeros((2, len(tokens), WIDTH), np.float32)
    embeddings[:, 0] = 1
    for step, piece in enumerate(says):
        output[tokens.index(piece), step] = 1
        embeddings[tokens.index(piece)] = np.eye(WIDTH)[step + 1]
    writer = gguf.GGUFWriter(path, "qwen3")
    writer.add_context_length(2048)
    writer.add_embedding_length(WIDTH)
    writer.add_block_count(1)
    writer.add_feed_forward_length(WIDTH)
    writer.add_head_count(1)
    writer.add_head_count_kv(1)
    writer.add_layer_norm_rms_eps(1e-6)
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("qwen2")
    writer.add_token_list(tokens)
    writer.add_token_types(kinds + [gguf.TokenType.USER_DEFINED] * len(added))
    writer.add_token_merges(["Ġ Ġ"])
    writer.add_eos_token_id(tokens.index("<|im_end|>"))
    writer.add_chat_template(TEMPLATE)
    writer.add_tensor("token_embd.weight", embeddings)
    writer.add_tensor("output.weight", output)
    for name in ("output", "blk.0.attn", "blk.0.attn_q", "blk.0.attn_k", "blk.0.ffn"):
        writer.add_tensor(f"{name}_norm.weight", np.ones(WIDTH, np.float32))
    for name in ("attn_q", "attn_k", "attn_v", "attn_output", "ffn_gate", "ffn_up", "ffn_down"):
        writer.add_tensor(f"blk.0.{name}.weight", np.zeros((WIDTH, WIDTH), np.float32))
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()
    return path
