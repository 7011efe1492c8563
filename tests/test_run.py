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
