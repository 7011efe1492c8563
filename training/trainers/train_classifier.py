"""Tunes low-rank adapters and heads on a sentence encoder, then calibrates the heads.

python -m training.trainers.train_classifier TRAINING_SET.json ENCODER_FOLDER OUT_FOLDER
"""

import random
import shutil
import sys
from collections import deque
from collections.abc import Iterator, Sequence
from math import ceil
from pathlib import Path
from statistics import fmean

import peft
import torch
from rich.console import Console
from rich.progress import track
from safetensors.torch import save
from torch.nn import functional
from transformers import get_linear_schedule_with_warmup

from models.network import (
    SPEC_FILE,
    WEIGHTS_FILE,
    Batch,
    Head,
    Network,
    Spec,
    load_encoder,
    quantised,
)
from models.values import Passage
from training.training_set import Example, Mine, TrainingSet

SCALE = 2
HEAD_LEARNING_RATE = 6e-3
BATCH_SIZE = 20
LABEL_SMOOTHING = 0.05
SEED = 0
CHECKPOINT, STEPS_BETWEEN_CHECKPOINTS = "checkpoint", 200


def train(training_set: TrainingSet, encoder: Path, out: Path) -> None:
    torch.manual_seed(SEED)
    heads = {
        name: Head(labels=plan.labels, exclusive=plan.exclusive)
        for name, plan in training_set.heads.items()
    }
    spec = Spec(heads=heads, evidence=training_set.evidence, focused=training_set.focused)
    network = Network(load_encoder(encoder), spec)
    # On a CPU the fused attention's backward pass is the slowest thing in training.
    network.encoder.set_attn_implementation("eager")
    # Dropout stays off: on a CPU it takes a third of the time, and the examples vary already.
    _add_adapters(network, training_set.rank, training_set.untuned_layers)
    network.eval().narrow_frozen_layers()
    _fit(network, training_set, out)
    _calibrate(network, training_set.calibration)
    _save(network, out)
    shutil.rmtree(out / CHECKPOINT, ignore_errors=True)


def _add_adapters(network: Network, rank: int, untuned_layers: int) -> None:
    # The mark enters below every layer, so learning it would undo the saving.
    network.context_mark.requires_grad_(not untuned_layers)
    layers = network.encoder.encoder.layer[untuned_layers:]
    tuned = {module for module in layers.modules() if isinstance(module, torch.nn.Linear)}
    names = [name for name, module in network.encoder.named_modules() if module in tuned]
    config = peft.LoraConfig(r=rank, lora_alpha=rank * SCALE, target_modules=names)
    peft.inject_adapter_in_model(config, network.encoder)


def _batches(network: Network, examples: Sequence[Example]) -> list[tuple[Batch, list[Example]]]:
    passages = [Passage(example.context, example.text) for example in examples]
    return [
        (batch, [examples[row] for row in batch.rows])
        for batch in network.batches(passages, BATCH_SIZE)
    ]


def _steps(network: Network, training_set: TrainingSet) -> Iterator[tuple[Batch, list[Example]]]:
    """Each epoch's batches, made only when it starts, so that mining sees what has been learnt."""
    shuffler = random.Random(SEED)
    for number, given in enumerate(training_set.epochs):
        mines = (mine for mine in training_set.mines if mine.epoch == number)
        epoch = [*given, *(example for mine in mines for example in _worst(network, mine))]
        batches = _batches(network, shuffler.sample(epoch, len(epoch)))
        yield from shuffler.sample(batches, len(batches))


@torch.no_grad()
def _worst(network: Network, mine: Mine) -> list[Example]:
    ranked = []
    for batch, examples in _batches(network, mine.pool):
        logits, _ = network(batch)
        for row, example in enumerate(examples):
            losses = (
                _label_loss(head, logits[name][[row]], _targets(name, head, [example])[1])
                for name, head in network.spec.heads.items()
                if name in example.labels
            )
            ranked.append((float(sum(losses)), example))
    ranked.sort(key=lambda pair: -pair[0])
    return [example for _, example in ranked[: mine.kept]]


def _fit(network: Network, training_set: TrainingSet, out: Path) -> None:
    steps = sum(
        ceil((len(epoch) + sum(m.kept for m in training_set.mines if m.epoch == n)) / BATCH_SIZE)
        for n, epoch in enumerate(training_set.epochs)
    )
    tuned = [network.context_mark, *(p for p in network.encoder.parameters() if p.requires_grad)]
    # The heads start from nothing, and learn too slowly at the adapters' rate.
    heads = [*network.heads.parameters(), *network.evidence.parameters()]
    for parameter in heads:
        torch.nn.init.zeros_(parameter)
    yes_or_no = (
        network.heads[name] for name, head in network.spec.heads.items() if not head.exclusive
    )
    for layer in (network.evidence, *yes_or_no):
        torch.nn.init.constant_(layer.get_parameter("bias"), training_set.first_logit)
    losses: deque[float] = deque(maxlen=STEPS_BETWEEN_CHECKPOINTS)
    optimizer = torch.optim.AdamW(tuned, lr=training_set.learning_rate)
    optimizer.add_param_group({"params": heads, "lr": HEAD_LEARNING_RATE})
    schedule = get_linear_schedule_with_warmup(optimizer, steps // 20, steps)
    for step, (batch, examples) in enumerate(
        track(_steps(network, training_set), "Training", steps, console=Console(stderr=True))
    ):
        if step and step % STEPS_BETWEEN_CHECKPOINTS == 0:
            _save(network, out / CHECKPOINT)
            print(f"Step {step} of {steps}: loss {fmean(losses):.3f}", file=sys.stderr)
        logits, evidence = network(batch)
        loss = training_set.evidence_weight * _evidence_loss(
            network.spec, batch, evidence, examples
        )
        for name, head in network.spec.heads.items():
            known, targets = _targets(name, head, examples)
            head_loss = _label_loss(head, logits[name][known], targets, LABEL_SMOOTHING)
            loss = loss + training_set.heads[name].loss_weight * head_loss
        (loss / BATCH_SIZE).backward()
        losses.append(loss.item() / BATCH_SIZE)
        torch.nn.utils.clip_grad_norm_(tuned, 1.0)
        optimizer.step()
        schedule.step()
        optimizer.zero_grad()


def _targets(name: str, head: Head, examples: Sequence[Example]) -> tuple[list[int], torch.Tensor]:
    known = [row for row, example in enumerate(examples) if name in example.labels]
    values = [[examples[row].labels[name].get(label, 0) for label in head.labels] for row in known]
    return known, torch.tensor(values, dtype=torch.float32).reshape(len(known), len(head.labels))


def _label_loss(
    head: Head, logits: torch.Tensor, targets: torch.Tensor, smoothing: float = 0
) -> torch.Tensor:
    if head.exclusive:
        return functional.cross_entropy(logits, targets, reduction="sum", label_smoothing=smoothing)
    return functional.binary_cross_entropy_with_logits(logits, targets, reduction="sum")


def _evidence_loss(
    spec: Spec, batch: Batch, logits: torch.Tensor, examples: Sequence[Example]
) -> torch.Tensor:
    targets, counted = torch.zeros_like(logits), torch.zeros_like(logits)
    for row, example in enumerate(examples):
        starts, ends = batch.offsets[row].T
        for name, spans in example.evidence.items():
            column = spec.evidence.index(name)
            counted[row, :, column] = batch.in_text[row] / batch.in_text[row].sum().clamp(min=1)
            for start, end in spans:
                targets[row, (starts < end) & (ends > start), column] = 1
    return functional.binary_cross_entropy_with_logits(logits, targets, counted, reduction="sum")


@torch.no_grad()
def _calibrate(network: Network, examples: Sequence[Example]) -> None:
    """Give each head the temperature that best fits examples it was not trained on."""
    batches = _batches(network, examples)
    outputs = [network(batch)[0] for batch, _ in batches]
    ordered = [example for _, group in batches for example in group]
    temperatures = torch.linspace(0.5, 4, 71).tolist()
    for name, head in network.spec.heads.items():
        known, targets = _targets(name, head, ordered)
        if not known:
            continue
        logits = torch.cat([output[name] for output in outputs])[known]
        losses = {t: float(_label_loss(head, logits / t, targets)) for t in temperatures}
        head.temperature = round(min(losses, key=losses.__getitem__), 2)
        print(f"{name}: held-back loss {min(losses.values()) / len(known):.3f}", file=sys.stderr)


def _save(network: Network, out: Path) -> None:
    weights: dict[str, torch.Tensor] = {}
    for name, parameter in network.named_parameters():
        layer = name.partition(".lora_")[0]
        if ".lora_A." in name:
            weights[f"{layer}.weight.down"] = parameter
        elif ".lora_B." in name:
            weights[f"{layer}.weight.up"] = parameter * SCALE
        elif parameter.requires_grad:
            weights[name] = parameter
    out.mkdir(parents=True, exist_ok=True)
    (out / WEIGHTS_FILE).write_bytes(save(quantised({n: w.detach() for n, w in weights.items()})))
    (out / SPEC_FILE).write_text(network.spec.model_dump_json(indent=1) + "\n", encoding="utf-8")


if __name__ == "__main__":
    source, encoder_folder, out_folder = map(Path, sys.argv[1:])
    train(TrainingSet.model_validate_json(source.read_bytes()), encoder_folder, out_folder)
