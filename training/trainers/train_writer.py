"""Tunes a language model with TRL: on worked turns (SFT), then on preferred ones (DPO).

python -m training.trainers.train_writer sft|dpo DATA.jsonl BASE_FOLDER RUN_FOLDER [--full]
For several GPUs, put “accelerate launch” in place of “python”.
"""

import argparse
import json
import shutil
from pathlib import Path
from typing import Any

import peft
import torch
import trl
from datasets import Dataset
from transformers import AutoModelForCausalLM, AutoTokenizer
from transformers.trainer_utils import get_last_checkpoint

from models.adapter import TASKS_FILE, Adapter, save_adapter, tuned_tasks
from models.catalog import ADAPTER_FILE, GB
from models.chat_template import bare

RANK, SCALE = 16, 2
# Leaving the lowest layers alone saves a fifth of the time, since nothing flows back to them.
SHARE_OF_LAYERS = 0.625
LEARNING_RATES = {
    ("sft", False): 6e-4,
    ("dpo", False): 4e-5,
    ("sft", True): 2e-5,
    ("dpo", True): 1e-6,
}
BATCH_SIZES = {"sft": 8, "dpo": 4}
STEPS_BETWEEN_CHECKPOINTS = 40


def train(stage: str, data: Path, base: Path, run: Path, *, full: bool, epochs: float) -> None:
    """Runs one stage of tuning, SFT or DPO, and saves the result in the run folder.

    DPO goes on from what SFT left in the same run folder. Either resumes if it was stopped.
    """
    rows = [json.loads(line) for line in data.read_text(encoding="utf-8").split("\n") if line]
    earlier = run / "sft" if stage == "dpo" else None
    # The app sends a bare prompt only for the listed tasks, and the pairs may not cover them all.
    tasks = sorted({row.pop("task") for row in rows}.union(_tasks_of(earlier) if earlier else ()))
    dataset = Dataset.from_list(
        [
            {key: bare(text) if key == "prompt" else f" {text}" for key, text in row.items()}
            for row in rows
        ]
    )
    out, on_gpu = run / stage, torch.cuda.is_available()
    in_bfloat16 = on_gpu and torch.cuda.is_bf16_supported(including_emulation=False)
    print(f"Tuning on {torch.cuda.get_device_name() if on_gpu else 'the processor'}.", flush=True)
    settings: dict[str, Any] = {
        "output_dir": str(out),
        "num_train_epochs": epochs,
        "learning_rate": LEARNING_RATES[stage, full],
        "per_device_train_batch_size": BATCH_SIZES[stage],
        "warmup_steps": 0.04,
        "bf16": in_bfloat16,
        "use_cpu": not on_gpu,
        "gradient_checkpointing": False,
        "save_steps": STEPS_BETWEEN_CHECKPOINTS,
        "save_total_limit": 1,
        "logging_steps": 10,
        "report_to": "none",
        "seed": 0,
    }
    # Only weights that are tuned need full precision; frozen ones can take half the memory.
    dtype = torch.bfloat16 if in_bfloat16 and not full else torch.float32
    model = _model(base, earlier, dtype, full=full)
    parts = {"train_dataset": dataset, "processing_class": AutoTokenizer.from_pretrained(base)}
    if stage == "sft":
        config = trl.SFTConfig(**settings, train_sampling_strategy="group_by_length")
        trainer = trl.SFTTrainer(model, config, **parts)
    else:
        # Some of the first loss stays, or the model gains its margin by making both turns unlikely.
        losses = {"loss_type": ["sigmoid", "sft"], "loss_weights": [1.0, 0.3]}
        trainer = trl.DPOTrainer(model, args=trl.DPOConfig(**settings, **losses), **parts)
    trainer.train(resume_from_checkpoint=get_last_checkpoint(str(out)))
    trainer.save_model()
    if trainer.is_world_process_zero():
        _save_for_export(trainer.model, base, out, tasks)
    if on_gpu:
        print(f"The GPU's memory peaked at {torch.cuda.max_memory_reserved() / GB:.1f} GB.")


def _tasks_of(tuned: Path) -> list[str]:
    return tuned_tasks(tuned, Adapter(file) if (file := tuned / ADAPTER_FILE).exists() else None)


def _model(base: Path, earlier: Path | None, dtype: torch.dtype, *, full: bool) -> Any:
    torch.manual_seed(0)
    source = earlier if earlier and full else base
    model = AutoModelForCausalLM.from_pretrained(source, dtype=dtype)
    if full:
        return model
    if earlier:
        return peft.PeftModel.from_pretrained(model, earlier, is_trainable=True)
    layers = model.config.num_hidden_layers
    config = peft.LoraConfig(
        r=RANK,
        lora_alpha=RANK * SCALE,
        target_modules=[f"{name}_proj" for name in ("q", "k", "v", "o", "gate", "up", "down")],
        layers_to_transform=list(range(int(layers * (1 - SHARE_OF_LAYERS)), layers)),
        task_type="CAUSAL_LM",
    )
    return peft.get_peft_model(model, config)


def _save_for_export(model: Any, base: Path, out: Path, tasks: list[str]) -> None:
    if not isinstance(model, peft.PeftModel):
        (out / TASKS_FILE).write_text(" ".join(tasks), encoding="utf-8")
        for name in ("config.json", "tokenizer.json", "tokenizer_config.json"):
            shutil.copy(base / name, out)
        return
    tensors = {}
    for name, value in peft.get_peft_model_state_dict(model).items():
        layer, part = name.removeprefix("base_model.model.").split(".lora_")
        up = part.startswith("B")
        key = f"{layer}.weight.{'up' if up else 'down'}"
        tensors[key] = value.float().cpu().numpy() * (SCALE if up else 1)
    save_adapter(out / ADAPTER_FILE, tensors, tasks)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("stage", choices=BATCH_SIZES)
    for folder in ("data", "base", "run"):
        parser.add_argument(folder, type=Path)
    parser.add_argument("--full", action="store_true", help="tune every weight, with no adapter")
    parser.add_argument("--epochs", type=float, default=1)
    train(**vars(parser.parse_args()))
