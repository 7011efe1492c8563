import json
from contextlib import closing
from dataclasses import replace

import gguf
import pytest

from core.domain.errors import Refusal
from core.guided import by_model
from core.practice.client import voice
from desktop.cli.commands import run
from models.catalog import STANDARD
from models.chat_template import TUNED_TASKS_KEY
from models.processes import WriterProcess
from tests.support.tiny_checkpoint import THINKING_TEMPLATE, write_tiny_standard
from training.wording import base_model
from training.wording.base_model import base_of

EXEMPLARS = "upset | Your age? | I'm 58. | Look, I'm 58.\nI'm late. | Why? | Late, then. Why?\n"
CLIENTS_TURN = voice.prompt_for("Your age?", "I'm 58.", "upset")


@pytest.fixture
def standard(hub, tmp_path, monkeypatch):
    """A tiny checkpoint's folder, which the hub serves as the standard model."""
    folder = write_tiny_standard(tmp_path / "published")
    entry = hub.publish(STANDARD, {file.name: file.read_bytes() for file in folder.iterdir()})
    monkeypatch.setitem(base_model._TUNABLE, entry.id, entry)
    return folder


def test_the_standard_model_is_tuned_on_the_prompt_that_the_app_sends(
    standard, hub, tmp_path, monkeypatch
):
    monkeypatch.setenv("OMP_NUM_THREADS", "1")  # At this size, threads only wait for each other.
    monkeypatch.delenv("CI", raising=False)  # It alone would silence TRL's telemetry.
    folder, tuned = tmp_path / "run", tmp_path / "tuned.gguf"
    (tmp_path / "lines.txt").write_text(EXEMPLARS)
    options = ["--base", "standard", "--exemplars", str(tmp_path), "--epochs", "120"]
    assert run(["tune", "sft", str(folder), *options]) == 0
    assert len([*folder.glob("base-standard/*.safetensors")]) == 2
    pair = {
        "task": CLIENTS_TURN.task,
        "prompt": CLIENTS_TURN.text,
        "chosen": "Look, I'm 58.",
        "rejected": "No.",
    }
    (folder / "dpo.jsonl").write_text(json.dumps(pair))
    assert run(["tune", "dpo", str(folder)]) == 0
    assert run(["tune", "export", str(folder), "--gguf", str(tuned)]) == 0
    assert sorted(hub.asked_for) == sorted(hub.files)

    fields = {key: field.contents() for key, field in gguf.GGUFReader(tuned).fields.items()}
    assert fields["general.file_type"] == gguf.LlamaFileType.MOSTLY_Q4_K_M
    assert fields["tokenizer.chat_template"] == THINKING_TEMPLATE
    assert {*fields[TUNED_TASKS_KEY].split()} == {voice.CLIENT_TURN, by_model.THERAPIST_TURN}
    with closing(WriterProcess(tuned)) as writer:
        assert writer.write(CLIENTS_TURN) == "Look, I'm 58."
        assert len(writer.call("tokens", replace(CLIENTS_TURN, task=""))) > 100


def test_a_copy_of_a_catalog_checkpoint_is_exported_as_the_app_would(standard, tmp_path):
    base = base_of(tmp_path, str(standard))
    assert (base.folder, base.title, base.quantisation) == (standard, "SmolLM3-3B", "Q4_K_M")
    (standard / "config.json").write_text("{}")
    base = base_of(tmp_path, str(standard))
    assert (base.title, base.quantisation) == ("published", "Q8_0")


def test_a_run_that_has_begun_keeps_to_its_model_wherever_that_is(standard, tmp_path):
    assert base_of(tmp_path, None).name == "starter"
    base_of(tmp_path, "standard").record_in(tmp_path)
    assert base_of(tmp_path, "starter").name == "starter"
    (tmp_path / "sft" / "checkpoint-40").mkdir(parents=True)
    assert base_of(tmp_path, None).name == "standard"
    assert base_of(tmp_path, str(standard)).folder == standard
    with pytest.raises(Refusal, match="tuned from “standard”"):
        base_of(tmp_path, "starter")


@pytest.mark.parametrize("name", ["qwen3-4b", "encoder", "no/such-folder"])
def test_what_is_no_checkpoint_is_refused(tmp_path, name):
    with pytest.raises(Refusal, match="starter, standard or a checkpoint's folder"):
        base_of(tmp_path, name)


def test_dpo_comes_after_sft(standard, tmp_path, capsys):
    (tmp_path / "dpo.jsonl").write_text("{}")
    assert run(["tune", "dpo", str(tmp_path), "--base", str(standard)]) == 1
    assert "tune sft" in capsys.readouterr().err
