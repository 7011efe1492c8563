import os
import runpy
import shutil
import subprocess
import sys
import zipfile
from types import SimpleNamespace

import pytest

import run


def pretend(
    monkeypatch,
    system="linux",
    machine="x86_64",
    release="2.36",
    libc="glibc",
    python=(3, 12),
    kind="CPython",
    free_threaded=False,
    bits=64,
):
    """Shows run.py another computer. The release is that of glibc or macOS."""
    seen = {"platform": system, "version_info": python, "maxsize": 2 ** (bits - 1) - 1}
    monkeypatch.setattr(run, "sys", SimpleNamespace(**vars(sys) | seen))
    described = SimpleNamespace(
        machine=lambda: machine,
        libc_ver=lambda: (libc, release),
        mac_ver=lambda: (release, (), machine),
        python_implementation=lambda: kind,
    )
    monkeypatch.setattr(run, "platform", described)
    built = SimpleNamespace(
        get_platform=lambda: machine, get_config_var={"Py_GIL_DISABLED": free_threaded}.get
    )
    monkeypatch.setattr(run, "sysconfig", built)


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
    monkeypatch.setattr(run, "require_tools", lambda _: None)
    pretend(monkeypatch)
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
    pretend(monkeypatch)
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
    pretend(monkeypatch, system)
    monkeypatch.setattr(run.shutil, "which", lambda name: name if name in tools else None)
    monkeypatch.setattr(run, "output_of", lambda name, *_: tools.get(name, ""))
    assert run.gpu_back_end() == back_end


def test_a_failed_gpu_build_falls_back_to_the_processor(calls, monkeypatch):
    run.set_up(for_development=False)
    (run.VENV / ".done-llama").unlink()
    monkeypatch.setattr(run, "gpu_back_end", lambda: "CUDA")
    calls[:] = ["fail"]
    run.set_up(for_development=False)
    assert calls[1:] == ["--config-settings=cmake.define.GGML_CUDA=ON", "--no-cache-dir"]


def test_another_choice_of_gpu_compiles_again_and_does_nothing_else(calls, monkeypatch):
    monkeypatch.setenv("THOUGHTLINE_GPU", "cuda")
    run.set_up(for_development=False)
    calls.clear()
    monkeypatch.setenv("THOUGHTLINE_GPU", "off")
    run.set_up(for_development=False)
    assert calls == ["llama-cpp-python"]


def test_a_misspelt_gpu_is_refused(calls, monkeypatch):
    monkeypatch.setenv("THOUGHTLINE_GPU", "vulcan")
    with pytest.raises(SystemExit, match="metal, cuda, vulkan or off"):
        run.set_up(for_development=False)
    assert calls == []


MAC = {"system": "darwin", "machine": "arm64", "release": "14.0"}
WINDOWS = {"system": "win32", "machine": "win-amd64"}


@pytest.mark.parametrize("command", [[], ["test"], ["bundle"]])
@pytest.mark.parametrize(
    ("computer", "told"),
    [
        ({"python": (3, 10)}, "Python 3.11 to 3.14, and this is 3.10"),
        ({"python": (3, 15)}, "this is 3.15"),
        (MAC | {"python": (3, 15)}, "this is 3.15"),
        (WINDOWS | {"python": (3, 15)}, "this is 3.15"),
        ({"python": (3, 14), "free_threaded": True}, "free-threaded"),
        ({"kind": "PyPy"}, "PyPy"),
        ({"bits": 32}, "64-bit Python"),
        ({"release": "2.33"}, "glibc 2.34 or later, and this one has 2.33"),
        ({"release": "2.9", "python": (3, 8)}, "glibc 2.34"),
        ({"machine": "aarch64", "release": "2.38"}, "glibc 2.39"),
        ({"libc": "", "release": ""}, "another C library"),
        ({"machine": "armv7l"}, "armv7l"),
        (MAC | {"machine": "x86_64"}, "Apple silicon"),
        (MAC | {"release": "13.7.2"}, "macOS 14 or later, and this is 13.7.2"),
        (WINDOWS | {"machine": "win-arm64"}, "x86-64 build of Python"),
        (WINDOWS | {"machine": "win32", "bits": 32}, "x86-64 build of Python"),
        ({"system": "freebsd14"}, "Linux, macOS or Windows"),
    ],
)
def test_an_unsupported_computer_is_told_before_anything_is_done(
    calls, monkeypatch, computer, told, command
):
    pretend(monkeypatch, **computer)
    with pytest.raises(SystemExit, match=told):
        run.main(command)
    assert calls == []


@pytest.mark.parametrize(
    "computer",
    [
        {"release": "2.34", "python": (3, 11)},
        {"machine": "aarch64", "release": "2.39", "python": (3, 14)},
        MAC,
        MAC | {"release": "26.1"},
        WINDOWS,
    ],
)
def test_a_supported_computer_is_set_up_with_torch_first(calls, monkeypatch, computer):
    pretend(monkeypatch, **computer)
    assert run.main(["--help"]) == 0
    assert calls[1].startswith("torch==")
    assert calls[1].endswith("+cpu") == ("system" not in computer)


@pytest.mark.parametrize(("computer", "advice"), [({}, "sudo apt"), (MAC, "xcode-select")])
def test_a_missing_compiler_is_named_before_anything_is_done(
    monkeypatch, tmp_path, computer, advice
):
    pretend(monkeypatch, **computer)
    monkeypatch.setattr(run, "VENV", tmp_path / "venv")
    monkeypatch.setattr(run.shutil, "which", lambda _: None)
    monkeypatch.setattr(run, "run_until_one_works", lambda _: pytest.fail("A step began."))
    with pytest.raises(SystemExit, match=f"compiler. Install with: {advice}"):
        run.set_up(for_development=False)


def index_of_torch(folder, versions):
    """The address of a package index on disk, with an empty wheel of each version."""
    (page := folder / "torch").mkdir(parents=True)
    for version in versions:
        with zipfile.ZipFile(page / f"torch-{version}-py3-none-any.whl", "w") as wheel:
            about = f"torch-{version}.dist-info"
            wheel.writestr(
                f"{about}/METADATA", f"Metadata-Version: 2.1\nName: torch\nVersion: {version}"
            )
            wheel.writestr(f"{about}/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true")
            wheel.writestr(f"{about}/RECORD", "")
    links = (f'<a href="{wheel.name}">wheel</a>' for wheel in page.glob("*.whl"))
    (page / "index.html").write_text("\n".join(links))
    return folder.as_uri()


@pytest.fixture
def install_torch(tmp_path, monkeypatch):
    """Runs the real pip on Linux, given the versions in its own index and in PyTorch's."""
    pretend(monkeypatch)
    for name in [name for name in os.environ if name.startswith("PIP_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("PIP_CONFIG_FILE", os.devnull)
    monkeypatch.setenv("PIP_LOG", str(tmp_path / "log"))
    monkeypatch.setenv("PIP_TARGET", str(tmp_path / "installed"))
    monkeypatch.setattr(run, "PINS", tmp_path / "pins.txt")
    run.PINS.write_text("pytorch==1.0\ntorch==7.0\n")

    def install(own, pytorchs):
        monkeypatch.setenv("PIP_INDEX_URL", index_of_torch(tmp_path / "own", own))
        monkeypatch.setattr(run, "CPU_TORCH_INDEX", index_of_torch(tmp_path / "cpu", pytorchs))
        run.run_until_one_works(run.torch_installs(sys.executable))
        return [folder.stem for folder in (tmp_path / "installed").iterdir()]

    return install


def test_pytorchs_index_is_not_asked_if_pip_has_a_cpu_build(install_torch, tmp_path):
    assert install_torch(["7.0", "7.0+cpu", "8.0+cpu"], ["7.0+cpu"]) == ["torch-7.0+cpu"]
    assert run.CPU_TORCH_INDEX not in (tmp_path / "log").read_text()


def test_pytorchs_index_is_used_if_pip_has_only_cuda(install_torch, tmp_path):
    assert install_torch(["7.0", "7.0+cu130"], ["7.0+cpu"]) == ["torch-7.0+cpu"]
    assert run.CPU_TORCH_INDEX in (tmp_path / "log").read_text()


def test_set_up_stops_rather_than_take_cuda(install_torch, tmp_path):
    with pytest.raises(SystemExit, match="Set-up stopped"):
        install_torch(["7.0"], [])
    assert not (tmp_path / "installed").exists()


def test_the_docs_install_the_pinned_cpu_build(monkeypatch):
    pretend(monkeypatch)
    command = " ".join(run.torch_installs("python")[-1][-3:])
    assert command in (run.ROOT / "docs" / "install.md").read_text(encoding="utf-8")


def test_the_bundle_takes_the_cpu_build_and_leaves_metal_out(calls, monkeypatch, tmp_path):
    def build(command, **_):
        calls.append(" ".join(map(str, command)))
        if "wheel" in command:
            raise KeyboardInterrupt

    pretend(monkeypatch, **MAC)
    monkeypatch.setattr(subprocess, "run", build)
    monkeypatch.setattr(sys, "path", [*sys.path])
    script = run.ROOT / "packaging" / "build.py"
    monkeypatch.setattr(run, "ROOT", tmp_path)
    with pytest.raises(KeyboardInterrupt):
        runpy.run_path(str(script), run_name="__main__")
    _, torch, llama = calls
    assert torch.startswith("torch==")
    assert "without_metal.cmake" in llama


@pytest.mark.skipif(not shutil.which("cmake"), reason="needs CMake")
@pytest.mark.parametrize(
    ("choice", "metal"), [("", ["ON", "OFF"]), ("off", ["OFF"]), ("vulkan", ["OFF", "OFF"])]
)
def test_only_a_macs_build_for_metal_has_it(monkeypatch, tmp_path, choice, metal):
    """CMake is given a project that forces Metal as llama-cpp-python does."""
    pretend(monkeypatch, **MAC)
    monkeypatch.setenv("THOUGHTLINE_GPU", choice)
    (tmp_path / "ggml").mkdir()
    (tmp_path / "CMakeLists.txt").write_text("""
        cmake_minimum_required(VERSION 3.14)
        project(llama_cpp NONE)
        set(GGML_METAL "ON" CACHE BOOL "" FORCE)
        add_subdirectory(ggml)""")
    (tmp_path / "ggml" / "CMakeLists.txt").write_text("""
        project(ggml NONE)
        option(GGML_METAL "" ON)
        file(WRITE ${CMAKE_BINARY_DIR}/metal ${GGML_METAL})""")
    prefix = "--config-settings=cmake.define."
    for number, (build, expected) in enumerate(zip(run.llama_builds([]), metal, strict=True)):
        switches = [option.replace(prefix, "-D") for option in build if option.startswith(prefix)]
        folder = tmp_path / f"build-{number}"
        subprocess.run(["cmake", "-S", tmp_path, "-B", folder, *switches], check=True)
        assert (folder / "metal").read_text() == expected
