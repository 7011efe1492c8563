import subprocess

import pytest

import run


@pytest.fixture
def calls(tmp_path, monkeypatch):
    """The commands that set-up runs. An entry of "fail" makes the next pip call fail."""
    made = []

    def call(command, **_):
        (tmp_path / "python").touch()
        failing = made[-1:] == ["fail"]
        made.append(str(command[-1]))
        return int(failing)

    monkeypatch.setenv("THOUGHTLINE_GPU", "off")
    monkeypatch.setattr(run, "VENV", tmp_path)
    monkeypatch.setattr(run, "PYTHON", tmp_path / "python")
    monkeypatch.setattr(subprocess, "call", call)
    return made


def test_set_up_resumes_and_then_does_nothing(calls):
    run.set_up(for_development=False)
    calls[:] = ["fail"]
    with pytest.raises(SystemExit, match="again to resume"):
        run.set_up(for_development=True)
    for _ in range(2):
        run.set_up(for_development=True)
    assert calls == ["fail", f"{run.ROOT}[dev]", f"{run.ROOT}[dev]"]


def test_a_missing_library_is_named_with_its_command(monkeypatch):
    monkeypatch.setattr(run.sys, "platform", "linux")
    with pytest.raises(
        SystemExit, match=r"Missing libabsent.so. Install with: sudo \w+ install absent"
    ):
        run.require_libraries({"libabsent.so": ("absent", "absent")})


@pytest.mark.parametrize(
    ("system", "tools", "back_end"),
    [
        ("darwin", {}, "METAL"),
        ("linux", {"nvcc": "", "nvidia-smi": "GPU 0: A card"}, "CUDA"),
        ("linux", {"nvcc": ""}, None),
        ("win32", {"nvidia-smi": "GPU 0", "glslc": "", "vulkaninfo": "DISCRETE_GPU"}, "VULKAN"),
        ("linux", {"glslc": "", "vulkaninfo": "PHYSICAL_DEVICE_TYPE_CPU"}, None),
    ],
)
def test_a_gpu_is_built_for_only_with_both_a_device_and_its_compiler(
    monkeypatch, system, tools, back_end
):
    monkeypatch.delenv("THOUGHTLINE_GPU", raising=False)
    monkeypatch.setattr(run.sys, "platform", system)
    monkeypatch.setattr(run.platform, "machine", lambda: "arm64")
    monkeypatch.setattr(run.shutil, "which", lambda name: name if name in tools else None)
    monkeypatch.setattr(run, "output_of", lambda name, *_: tools.get(name, ""))
    assert run.gpu_back_end() == back_end


def test_a_failed_gpu_build_falls_back_to_the_processor(calls, monkeypatch):
    run.set_up(for_development=False)
    (run.VENV / ".done-llama").unlink()
    monkeypatch.setattr(run, "gpu_back_end", lambda: "CUDA")
    calls[:] = ["fail"]
    run.set_up(for_development=False)
    assert [call.rpartition(".")[2] for call in calls[1:]] == ["GGML_CUDA=ON", "GGML_CUDA=OFF"]


def test_another_choice_of_gpu_compiles_again_and_does_nothing_else(calls, monkeypatch):
    monkeypatch.setenv("THOUGHTLINE_GPU", "cuda")
    run.set_up(for_development=False)
    calls.clear()
    monkeypatch.setenv("THOUGHTLINE_GPU", "off")
    run.set_up(for_development=False)
    assert calls == ["llama-cpp-python"]
