"""Builds the self-contained app into dist/, in an environment of its own under build/.

THOUGHTLINE_GPU may name a GPU back end: metal, cuda or vulkan. The app then needs its driver.
"""

import os
import platform
import shutil
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent
BUILD, DIST = ROOT / "build", ROOT / "dist"
PYTHON = BUILD / "venv" / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
PINS = ("--disable-pip-version-check", "-c", HERE / "constraints.txt")


def run(*command: str | Path) -> None:
    subprocess.run(command, check=True, cwd=BUILD)


def portable_llama() -> Path:
    """Left to itself, llama.cpp would use every instruction that this one processor has."""
    back_end = os.environ.get("THOUGHTLINE_GPU", "off").upper()
    switches = [
        "GGML_NATIVE=OFF",
        "LLAVA_BUILD=OFF",
        *[f"GGML_{back_end}=ON"] * (back_end != "OFF"),
    ]
    wheels = BUILD / f"llama-gpu-{back_end.lower()}"
    if not any(wheels.glob("*.whl")):
        settings = (f"--config-settings=cmake.define.{switch}" for switch in switches)
        afresh = ("--no-cache-dir", "--no-deps", "--no-binary=llama-cpp-python")
        run(
            PYTHON,
            "-m",
            "pip",
            "wheel",
            *PINS,
            *afresh,
            *settings,
            "-w",
            wheels,
            "llama-cpp-python",
        )
    return next(wheels.glob("*.whl"))


def main() -> None:
    BUILD.mkdir(exist_ok=True)
    run(sys.executable, "-m", "venv", BUILD / "venv")
    run(PYTHON, "-m", "pip", "install", *PINS, portable_llama(), ROOT, "pyinstaller")
    run(PYTHON, HERE / "extras.py", BUILD)
    run(PYTHON, "-m", "PyInstaller", "-y", "--distpath", DIST, HERE / "thoughtline.spec")
    app = DIST / "Thoughtline"
    for file in (BUILD / "NOTICES.txt", ROOT / "assets" / "icons" / "thoughtline.svg"):
        shutil.copy(file, app)
    name = f"Thoughtline-{platform.system()}-{platform.machine()}".lower()
    folder = "Thoughtline.app" if sys.platform == "darwin" else app.name
    print(
        shutil.make_archive(str(DIST / name), "zip" if os.name == "nt" else "gztar", DIST, folder)
    )


if __name__ == "__main__":
    main()
