import json
import shutil
from dataclasses import asdict, replace
from types import SimpleNamespace

import gguf
import pytest
from typer.testing import CliRunner

from desktop.cli.model_commands import models_app
from models import catalog
from models import store as store_module
from models.errors import Cancelled, ModelError
from models.progress import quietly
from models.store import CheckResult, ModelStore, TaskScore
from models.values import Speed
from tests.support.sharded_checkpoint import write_sharded_checkpoint
from tests.support.tiny_gguf import write_tiny_gguf

SAYS = ["Fine.", "<|im_end|>"]
SHIPPED = CheckResult(Speed(1, 1), (TaskScore("a", 1, 0, True), TaskScore("b", 1, 0, True)))


@pytest.fixture
def store(hub, tmp_path, monkeypatch):
    """An empty store, whose catalog is of tiny models on the local hub."""
    write_sharded_checkpoint(tmp_path / "checkpoint")
    checkpoint = {file.name: file.read_bytes() for file in (tmp_path / "checkpoint").iterdir()}
    *encoders, checker = (
        hub.publish(entry, {"config.json": entry.id.encode()})
        for entry in (*catalog.ENCODERS, catalog.CHECKER)
    )
    writers = (
        hub.publish(catalog.STANDARD, checkpoint),
        hub.publish(catalog.QWEN_4B, {"q.gguf": b"GGUF, but no model"}),
    )
    monkeypatch.setattr(catalog, "CATALOG", (*encoders, checker, *writers))
    monkeypatch.setattr(catalog, "recommended", lambda: writers[0])
    monkeypatch.setattr(store_module, "ENCODERS", encoders)
    monkeypatch.setattr(store_module, "CHECKER", checker)
    monkeypatch.setattr(store_module, "_SHIPPED_RESULTS", tmp_path)
    (tmp_path / "standard.json").write_text(json.dumps(asdict(SHIPPED)))
    return ModelStore()


@pytest.fixture
def working(store, tmp_path):
    store.add(write_tiny_gguf(tmp_path / "tiny.gguf", SAYS), quietly)
    return store.current_writer()


def rewrite(source, target, template=None, **options):
    reader, writer = gguf.GGUFReader(source), gguf.GGUFWriter(target, "qwen3", **options)
    for key, field in reader.fields.items():
        if not key.startswith(("GGUF.", "general.")):
            value = template if template and "template" in key else field.contents()
            writer.add_key_value(key, value, *field.types)
    for tensor in reader.tensors:
        writer.add_tensor(tensor.name, tensor.data)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()
    return target


def test_get_installs_the_recommended_model_ready_for_use(store, working):
    run = CliRunner().invoke(models_app, ["get"])
    assert run.exit_code == 0
    assert "models check" not in run.output
    assert store.current_writer().stem == "standard"
    assert store.can_read()
    assert store.encoder(catalog.CHECKER).is_dir()
    assert store.check_result(store.current_writer()) == SHIPPED
    assert not [*store.folder.glob("downloads/*"), *store.folder.glob("converting/*")]


def test_reading_needs_no_checker(store):
    store.get(catalog.find("encoder"), quietly)
    assert store.can_read()
    assert not store.has("checker")


def test_a_cancelled_conversion_resumes_with_no_new_download(store, hub):
    def stop_half_way(step, done, total):
        if step.startswith("Preparing") and done > total / 2:
            raise Cancelled

    with pytest.raises(Cancelled):
        store.get(catalog.find("standard"), stop_half_way)
    assert store.writers() == []
    requests, reported = len(hub.starts), []
    store.get(catalog.find("standard"), lambda *report: reported.append(report))
    assert len(hub.starts) == requests
    assert min(d / t for step, d, t in reported if step.startswith("Preparing") and t) > 0.5


def test_a_full_disk_is_found_before_any_download(store, hub, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=1000))
    with pytest.raises(ModelError, match="disk is too full"):
        store.get(catalog.find("standard"), quietly)
    assert hub.starts == []


def test_a_download_that_fails_its_trial_is_kept_and_not_used(store, working):
    with pytest.raises(ModelError):
        store.get(catalog.find("qwen3-4b"), quietly)
    assert (store.writers(), store.current_writer()) == (["tiny"], working)
    assert (store.folder / "downloads" / "qwen3-4b" / "q.gguf").exists()


def test_a_failing_template_never_replaces_a_working_model(store, working, tmp_path):
    before = working.read_bytes()
    with pytest.raises(ModelError, match="template"):
        store.add(rewrite(working, tmp_path / "tiny.gguf", "{{ no_such_function() }}"), quietly)
    assert store.current_writer().read_bytes() == before


def test_the_starter_does_not_displace_a_model_in_use(store, working, tmp_path):
    assert store.add(write_tiny_gguf(tmp_path / "starter.gguf", SAYS), quietly) == ["starter"]
    store.get(catalog.STARTER, quietly)
    assert store.current_writer() == working


def test_a_split_gguf_is_joined_and_sidecars_are_passed_over(store, tmp_path):
    (folder := tmp_path / "stick").mkdir()
    whole = write_tiny_gguf(tmp_path / "tiny.gguf", SAYS)
    rewrite(whole, folder / "big.gguf", split_max_tensors=5)
    (folder / "._big-00001-of-00003.gguf").write_bytes(b"\0\5\26\7")
    assert store.add(folder, quietly) == ["big"]
    assert store.current_writer().read_bytes() == whole.read_bytes()
    (folder / "big-00003-of-00003.gguf").unlink()
    with pytest.raises(ModelError, match="3 files"):
        store.add(folder / "big-00001-of-00003.gguf", quietly)


def test_an_altered_checkpoint_is_not_taken(store, tmp_path):
    (tmp_path / "checkpoint" / "chat_template.jinja").write_text("Other.")
    with pytest.raises(ModelError, match="no whole copy"):
        store.add(tmp_path / "checkpoint", quietly)


def test_the_shipped_result_yields_to_the_users_and_fits_only_our_build(
    store, tmp_path, monkeypatch
):
    assert store.add(tmp_path / "checkpoint", quietly) == ["standard"]
    file, lost = store.current_writer(), TaskScore("b", 0, 1, False)
    with monkeypatch.context() as later:
        later.setattr(catalog, "CATALOG", [replace(catalog.find("standard"), quantisation="Q8_0")])
        assert store.needs_check()
    store.record_check(file, CheckResult(Speed(2, 2), (lost,)))
    assert store.check_result(file) == CheckResult(Speed(2, 2), (SHIPPED.tasks[0], lost))
    store.add(write_tiny_gguf(tmp_path / "standard.gguf", SAYS), quietly)
    assert store.needs_check()


def test_a_pack_carries_the_checker(store, working, tmp_path):
    store.get(catalog.find("encoder"), quietly)
    store.save_pack(tmp_path / "pack", quietly)
    added = ModelStore(tmp_path / "elsewhere").add(tmp_path / "pack", quietly)
    assert added == ["checker", "encoder", "small-encoder", "tiny"]
