"""Sets Thoughtline up in .venv, then runs it.

python run.py            opens the window
python run.py test       runs the tests
python run.py check      runs ruff, mypy and import-linter
python run.py bundle     builds the self-contained app in dist/
python run.py ARGUMENTS  runs thoughtline with those arguments
"""

from __future__ import annotations

import ctypes
import hashlib
import importlib.util
import os
import platform
import re
import shutil
import subprocess
import sys
import sysconfig
import time
from pathlib import Path
from typing import TYPE_CHECKING

# An older Python must get as far as being told that it is too old.
if TYPE_CHECKING:
    Command = list[str | Path]

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
PINS = ROOT / "packaging" / "constraints.txt"
CPU_TORCH_INDEX = "https://download.pytorch.org/whl/cpu"
GPU_BACK_ENDS = ("METAL", "CUDA", "VULKAN")
# Where every pin has a wheel. PyTorch and Qt set these limits, so check them when either moves.
OLDEST_PYTHON, NEWEST_PYTHON = (3, 11), (3, 14)
OLDEST_MACOS = (14,)
OLDEST_GLIBC = {"x86_64": (2, 34), "aarch64": (2, 39)}
# Each library that Qt needs on Linux, with its package under apt and under dnf.
QT_LIBRARIES = {
    "libEGL.so.1": ("libegl1", "mesa-libEGL"),
    "libGL.so.1": ("libgl1", "mesa-libGL"),
    "libxkbcommon.so.0": ("libxkbcommon0", "libxkbcommon"),
    "libdbus-1.so.3": ("libdbus-1-3", "dbus-libs"),
    "libfontconfig.so.1": ("libfontconfig1", "fontconfig"),
    "libglib-2.0.so.0": ("libglib2.0-0", "glib2"),
}
X11_LIBRARIES = {
    "libxcb-cursor.so.0": ("libxcb-cursor0", "xcb-util-cursor"),
    "libxcb-icccm.so.4": ("libxcb-icccm4", "xcb-util-wm"),
    "libxcb-keysyms.so.1": ("libxcb-keysyms1", "xcb-util-keysyms"),
    "libxcb-shape.so.0": ("libxcb-shape0", "libxcb"),
    "libxkbcommon-x11.so.0": ("libxkbcommon-x11-0", "libxkbcommon-x11"),
}


def main(arguments: list[str]) -> int:
    # The system comes first, since no other Python would mend it.
    if need := unmet_system_need() or unmet_python_need():
        sys.exit(f"Thoughtline needs {need}. See docs/install.md for the supported systems.")
    command = arguments[0] if arguments else "window"
    if command == "bundle":
        return subprocess.call([sys.executable, ROOT / "packaging" / "build.py"])
    if command in ("window", "test"):
        on_x11 = command == "window" and "DISPLAY" in os.environ
        require_libraries({**QT_LIBRARIES, **(X11_LIBRARIES if on_x11 else {})})
    set_up(for_development=command in ("test", "check"))
    if command == "test":
        return subprocess.call([PYTHON, "-m", "pytest", *arguments[1:]], cwd=ROOT)
    if command == "check":
        checks = (["ruff", "check"], ["ruff", "format", "--check"], ["mypy"], ["lint-imports"])
        return max(subprocess.call([PYTHON.parent / c[0], *c[1:]], cwd=ROOT) for c in checks)
    return subprocess.call([PYTHON.parent / "thoughtline", *arguments])


def unmet_system_need() -> str | None:
    """What the pinned libraries need of this computer and it lacks, in words."""
    machine = platform.machine()
    if sys.platform == "linux":
        libc, version = platform.libc_ver()
        if machine not in OLDEST_GLIBC:
            return f"an x86-64 or 64-bit Arm processor, and this is {machine}"
        if libc != "glibc":
            return "a Linux with glibc, and this one has another C library"
        if numbers(version) < OLDEST_GLIBC[machine]:
            oldest = dotted(OLDEST_GLIBC[machine])
            return f"a Linux with glibc {oldest} or later, and this one has {version}"
    elif sys.platform == "darwin":
        if machine != "arm64":
            return "a Mac with Apple silicon and a Python built for it, and this is for Intel"
        if numbers(version := platform.mac_ver()[0]) < OLDEST_MACOS:
            return f"macOS {dotted(OLDEST_MACOS)} or later, and this is {version}"
    elif sys.platform == "win32":
        if (build := sysconfig.get_platform()) != "win-amd64":
            return f"the x86-64 build of Python on Windows, and this is {build}"
    else:
        return f"Linux, macOS or Windows, and this is {sys.platform}"
    return None


def unmet_python_need() -> str | None:
    """What the pinned libraries need of this Python and it lacks, in words."""
    if not OLDEST_PYTHON <= (version := sys.version_info[:2]) <= NEWEST_PYTHON:
        supported = f"{dotted(OLDEST_PYTHON)} to {dotted(NEWEST_PYTHON)}"
        return f"Python {supported}, and this is {dotted(version)}"
    if (kind := platform.python_implementation()) != "CPython":
        return f"the standard Python, and this is {kind}"
    if sysconfig.get_config_var("Py_GIL_DISABLED"):
        return "the standard Python, and this is the free-threaded build"
    if sys.maxsize < 2**32:
        return "a 64-bit Python, and this one is 32-bit"
    return None


def numbers(version: str) -> tuple[int, ...]:
    return tuple(int(number) for number in re.findall(r"\d+", version))


def dotted(version: tuple[int, ...]) -> str:
    return ".".join(map(str, version))


def require_libraries(libraries: dict[str, tuple[str, str]]) -> None:
    missing = {name: packages for name, packages in libraries.items() if not has_library(name)}
    if missing and sys.platform == "linux":
        sys.exit(
            f"Missing {', '.join(missing)}. Install with: {install_command(*missing.values())}"
        )


def has_library(name: str) -> bool:
    try:
        ctypes.CDLL(name)
    except OSError:
        return False
    return True


def install_command(*packages: tuple[str, str]) -> str:
    uses_dnf = shutil.which("dnf") is not None
    names = " ".join(dnf if uses_dnf else apt for apt, dnf in packages)
    return f"sudo {'dnf' if uses_dnf else 'apt'} install {names}"


def set_up(*, for_development: bool) -> None:
    """Makes .venv and installs into it whatever is missing or out of date.

    Each step is marked when it is done, so a later run starts at once or picks up from there.
    """
    pip: Command = [*pip_install(PYTHON), "-c", PINS]
    # Each step has commands to try in turn.
    steps: dict[str, tuple[str, list[Command]]] = {
        "venv": ("Making .venv", [[sys.executable, "-m", "venv", VENV]]),
        "torch": ("Installing PyTorch for the processor", torch_installs(PYTHON)),
        "llama": ("Compiling llama.cpp, about 10 minutes the first time", llama_builds(pip)),
        "app": ("Installing the libraries", [[*pip, "-e", ROOT]]),
    }
    if for_development:
        steps["dev"] = ("Installing the test tools", [[*pip, "-e", f"{ROOT}[dev]"]])
    to_do = [name for name in steps if not is_done(name)]
    for name in to_do:
        require_tools(name)
    for number, name in enumerate(to_do, start=1):
        doing, commands = steps[name]
        say(f"[{number}/{len(to_do)}] {doing}…")
        started = time.monotonic()
        run_until_one_works(commands)
        mark_of(name).write_text(version_of(name))
        say(f"Done in {time.monotonic() - started:.0f} s.")


def run_until_one_works(commands: list[Command]) -> None:
    for failures, command in enumerate(commands):
        if failures:
            say("That way did not work here. Trying another…")
        if subprocess.call(command, stdout=sys.stderr) == 0:
            return
    sys.exit("Set-up stopped at the error above. Run the same command again to resume.")


def say(progress: str) -> None:
    """Reports on stderr, since stdout belongs to the command's results."""
    print(progress, file=sys.stderr, flush=True)


def is_done(step: str) -> bool:
    mark = mark_of(step)
    return PYTHON.exists() and mark.exists() and mark.read_text() == version_of(step)


def mark_of(step: str) -> Path:
    return VENV / f".done-{step}"


def version_of(step: str) -> str:
    """A hash of what a set-up step depends on. The step is done again when it changes.

    Compiling is slow, so only llama.cpp's own pin, or another GPU, has it done again.
    """
    pins = PINS.read_text(encoding="utf-8")
    inputs = [pins, (ROOT / "pyproject.toml").read_text(encoding="utf-8")]
    if step == "llama":
        inputs = [*re.findall(r"llama_cpp.*", pins), os.environ.get("THOUGHTLINE_GPU", "")]
    return hashlib.sha256(ascii([str(ROOT), *inputs]).encode()).hexdigest()


def pip_install(python: Path) -> Command:
    return [python, "-m", "pip", "install", "--disable-pip-version-check"]


def torch_installs(python: Path) -> list[Command]:
    """The commands that install PyTorch without CUDA, to be tried in turn.

    On Linux the plain version brings about 3 GB of CUDA, and only “+cpu” cannot match it. That
    comes from pip's own sources if they have it, and otherwise from PyTorch's index.
    """
    [pin] = re.findall(r"^torch==\S+", PINS.read_text(encoding="utf-8"), re.MULTILINE)
    pip: Command = [*pip_install(python), "--no-deps"]
    if sys.platform != "linux":
        return [[*pip, pin]]
    cpu_build: Command = [*pip, f"{pin}+cpu"]
    return [cpu_build, [*cpu_build, f"--index-url={CPU_TORCH_INDEX}"]]


def llama_builds(pip: Command) -> list[Command]:
    """The commands that build llama.cpp, to be tried in turn.

    The first is for the GPU, if there is one that can be built for; the last is for the processor
    alone.
    """
    plain: Command = [*pip, "--force-reinstall", "--no-deps", "llama-cpp-python"]
    back_ends = dict.fromkeys([gpu_back_end(), None])
    choices = [llama_settings(back_end) for back_end in back_ends]
    # pip's cache does not know which way a wheel was built.
    return [[*plain, "--no-cache-dir", *each] for each in choices] if any(choices) else [plain]


def llama_settings(back_end: str | None, *switches: str) -> list[str]:
    """pip's options to build llama.cpp for one GPU back end or none, with any further switches."""
    if back_end:
        switches += (f"GGML_{back_end}=ON",)
    if sys.platform == "darwin" and back_end != "METAL":
        switches += (f"CMAKE_PROJECT_ggml_INCLUDE={ROOT / 'packaging' / 'without_metal.cmake'}",)
    return [f"--config-settings=cmake.define.{switch}" for switch in switches]


def chosen_back_end() -> str | None:
    """The GPU back end that THOUGHTLINE_GPU names, if any."""
    chosen = os.environ.get("THOUGHTLINE_GPU", "").upper()
    if chosen not in (*GPU_BACK_ENDS, "OFF", ""):
        sys.exit("THOUGHTLINE_GPU must be metal, cuda, vulkan or off.")
    return chosen if chosen in GPU_BACK_ENDS else None


def gpu_back_end() -> str | None:
    """The GPU back end to build for, if any. THOUGHTLINE_GPU may name one, or say “off”."""
    if os.environ.get("THOUGHTLINE_GPU"):
        return chosen_back_end()
    if sys.platform == "darwin":
        return "METAL"
    if shutil.which("nvcc") and "GPU 0" in output_of("nvidia-smi", "-L"):
        return "CUDA"
    devices = output_of("vulkaninfo", "--summary") if shutil.which("glslc") else ""
    return "VULKAN" if "DISCRETE_GPU" in devices or "INTEGRATED_GPU" in devices else None


def output_of(*command: str) -> str:
    if shutil.which(command[0]) is None:
        return ""
    return subprocess.run(command, capture_output=True, text=True, errors="replace").stdout


def require_tools(step: str) -> None:
    if step == "venv" and importlib.util.find_spec("ensurepip") is None:
        sys.exit(
            f"Missing Python's venv. Install with: {install_command(('python3-venv', 'python3'))}"
        )
    has_compiler = any(shutil.which(name) for name in ("c++", "g++", "clang++"))
    if step == "llama" and sys.platform == "linux" and not has_compiler:
        sys.exit(
            "Missing a C++ compiler. Install with: "
            f"{install_command(('build-essential', 'gcc-c++'))}"
        )
    # Every Mac has a c++, which only offers to install the real one.
    if step == "llama" and sys.platform == "darwin" and not output_of("xcode-select", "-p"):
        sys.exit("Missing a C++ compiler. Install with: xcode-select --install")


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
