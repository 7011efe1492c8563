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
import time
from pathlib import Path
from typing import Union

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
PINS = ROOT / "packaging" / "constraints.txt"
OLDEST_PYTHON = (3, 11)
Command = list[Union[str, Path]]  # noqa: UP007 - an older Python must get as far as the message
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
    if sys.version_info[:2] < OLDEST_PYTHON:
        sys.exit("Thoughtline needs Python 3.11 or later.")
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
    pip: Command = [PYTHON, "-m", "pip", "install", "--disable-pip-version-check", "-c", PINS]
    # Each step has commands to try in turn.
    steps: list[tuple[str, str, list[Command]]] = [
        ("venv", "Making .venv", [[sys.executable, "-m", "venv", VENV]]),
        ("llama", "Compiling llama.cpp, about 10 minutes the first time", llama_builds(pip)),
        ("app", "Installing the libraries", [[*pip, "-e", ROOT]]),
        ("dev", "Installing the test tools", [[*pip, "-e", f"{ROOT}[dev]"]]),
    ]
    if not for_development:
        steps.pop()
    for number, (name, doing, commands) in enumerate(steps, start=1):
        mark, version = VENV / f".done-{name}", version_of(name)
        if PYTHON.exists() and mark.exists() and mark.read_text() == version:
            continue
        require_tools(name)
        print(f"[{number}/{len(steps)}] {doing}…", file=sys.stderr, flush=True)
        started = time.monotonic()
        # Progress goes to stderr, since stdout belongs to the command's results.
        if all(subprocess.call(command, stdout=sys.stderr) for command in commands):
            sys.exit("Set-up stopped at the error above. Run the same command again to resume.")
        mark.write_text(version)
        print(f"Done in {time.monotonic() - started:.0f} s.", file=sys.stderr, flush=True)


def version_of(step: str) -> str:
    """A hash of what a set-up step depends on. The step is done again when it changes.

    Compiling is slow, so only llama.cpp's own pin, or another GPU, has it done again.
    """
    pins = PINS.read_text(encoding="utf-8")
    inputs = [pins, (ROOT / "pyproject.toml").read_text(encoding="utf-8")]
    if step == "llama":
        inputs = [*re.findall(r"llama_cpp.*", pins), os.environ.get("THOUGHTLINE_GPU", "")]
    return hashlib.sha256(ascii([str(ROOT), *inputs]).encode()).hexdigest()


def llama_builds(pip: Command) -> list[Command]:
    """The commands that build llama.cpp, to be tried in turn.

    The first is for the GPU, if there is one that can be built for; the last is for the processor
    alone.
    """
    plain: Command = [*pip, "--force-reinstall", "--no-deps", "llama-cpp-python"]
    if (back_end := gpu_back_end()) is None:
        return [plain]

    def build(switch: str) -> Command:
        # pip's cache does not know which way a wheel was built.
        return [
            *plain,
            "--no-cache-dir",
            f"--config-settings=cmake.define.GGML_{back_end}={switch}",
        ]

    return [build("ON"), build("OFF")]


def gpu_back_end() -> str | None:
    """The GPU back end to build for, if any. THOUGHTLINE_GPU may name one, or say “off”."""
    if wanted := os.environ.get("THOUGHTLINE_GPU", "").upper():
        return wanted if wanted in ("METAL", "CUDA", "VULKAN") else None
    if sys.platform == "darwin":
        return "METAL" if platform.machine() == "arm64" else None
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


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
