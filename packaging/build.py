"""Builds the self-contained app into dist/, in an environment of its own under build/.

THOUGHTLINE_GPU may name a GPU back end: metal, cuda or vulkan. The app then needs its driver.
"""

import os
import platform
import shutil
import subprocess
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
import run as setup

ROOT = setup.ROOT
HERE, BUILD, DIST = ROOT / "packaging", ROOT / "build", ROOT / "dist"
PYTHON = BUILD / "venv" / setup.PYTHON.relative_to(setup.VENV)


def run(*command: str | Path) -> None:
    subprocess.run(command, check=True, cwd=BUILD)


def portable_llama() -> Path:
    """The path of a llama.cpp wheel that runs on other computers, built if there is none yet.

    Left to itself, llama.cpp would use every instruction that this one processor has.
    """
    back_end = setup.chosen_back_end()
    wheels = BUILD / f"llama-gpu-{back_end or 'off'}".lower()
    if not any(wheels.glob("*.whl")):
        pip = (PYTHON, "-m", "pip", "wheel", "--disable-pip-version-check", "-c", setup.PINS)
        afresh = ("--no-cache-dir", "--no-deps", "--no-binary=llama-cpp-python")
        settings = setup.llama_settings(back_end, "GGML_NATIVE=OFF", "LLAVA_BUILD=OFF")
        run(*pip, *afresh, *settings, "-w", wheels, "llama-cpp-python")
    return next(wheels.glob("*.whl"))


def system_notices(app: Path) -> list[str]:
    """The licence notices of the system libraries that PyInstaller copied in and dpkg can name."""
    if shutil.which("dpkg") is None:
        return []
    libraries = [f"*/{file.name}" for file in (app / "_internal").glob("lib*.so*")]
    owners = subprocess.run(["dpkg", "-S", *libraries], capture_output=True, text=True).stdout
    packages = sorted({line.partition(":")[0] for line in owners.splitlines()})
    files = (Path("/usr/share/doc", package, "copyright") for package in packages)
    return [f"{f.parent.name}\n\n{f.read_text('utf-8', 'replace')}" for f in files if f.exists()]


def main() -> None:
    setup.require_tools("venv")
    setup.require_tools("llama")
    BUILD.mkdir(exist_ok=True)
    run(sys.executable, "-m", "venv", BUILD / "venv")
    setup.run_until_one_works(setup.torch_installs(PYTHON))
    run(*setup.pip_install(PYTHON), "-c", setup.PINS, portable_llama(), ROOT, "pyinstaller")
    run(PYTHON, HERE / "icon.py", BUILD / "thoughtline.png")
    run(PYTHON, HERE / "notices.py", BUILD / "NOTICES.txt")
    run(PYTHON, "-m", "PyInstaller", "-y", "--distpath", DIST, HERE / "thoughtline.spec")
    app = DIST / "Thoughtline"
    shutil.copy(ROOT / "assets" / "icons" / "thoughtline.svg", app)
    notices = [(BUILD / "NOTICES.txt").read_text(encoding="utf-8"), *system_notices(app)]
    (app / "NOTICES.txt").write_text("\n".join(notices), encoding="utf-8")
    name = f"Thoughtline-{platform.system()}-{platform.machine()}".lower()
    folder = "Thoughtline.app" if sys.platform == "darwin" else app.name
    print(
        shutil.make_archive(str(DIST / name), "zip" if os.name == "nt" else "gztar", DIST, folder)
    )


if __name__ == "__main__":
    main()
