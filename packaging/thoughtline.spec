# PyInstaller's recipe. build.py runs it, in an environment where Thoughtline is installed.
import os
import re
import sys
from importlib.resources import files
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_dynamic_libs, collect_submodules, copy_metadata

here = Path(SPECPATH)
icon = Path(workpath).parent.parent / "thoughtline.png"

datas = [
    (str(files("assets")), "assets"),
    (str(files("assets").with_name("docs")), "docs"),
    (str(icon.with_name("NOTICES.txt")), "."),
    # Alembic reads its migrations as source files.
    (str(files("core") / "vault" / "migrations"), "core/vault/migrations"),
    *collect_data_files("py3langid"),
    *collect_data_files("kernels"),
    *collect_data_files("silero_vad", includes=["**/*.jit"]),
    *collect_data_files("docx", include_py_files=True),
    *copy_metadata("thoughtline", recursive=True),
]
# The model processes, and the encoders' architectures, are loaded by name.
hidden = [
    *("models.encoders", "models.llama", "models.gguf_export", "models.gguf_join", "PySide6.QtSvg"),
    *("models.speech.whisper", "models.speech.voices", "models.speech.conversion", "silero_vad.data", "desktop.sound.decoder"),
    *collect_submodules("sentence_transformers"),
    *(name for kind in ("auto", "bert", "deberta_v2", "mpnet", "whisper") for name in collect_submodules(f"transformers.models.{kind}")),
]

analysis = Analysis(
    [str(here / "launch.py")],
    datas=datas,
    binaries=[*collect_dynamic_libs("llama_cpp"), *collect_dynamic_libs("ctranslate2")],
    hiddenimports=hidden,
    # readline is under the GPL alone.
    excludes=["readline", "tkinter", "training"],
    # Under the LGPL, the user must be able to replace it.
    module_collection_mode={"bidi": "py"},
)
# torch ships its own test programs, and names CUDA's library, which a build machine may have.
unwanted = re.compile(r"torch/(test/|bin/(?!torch_shm_manager)|lib/\w*test)")
if os.environ.get("THOUGHTLINE_GPU", "").lower() != "cuda":
    unwanted = re.compile(rf"{unwanted.pattern}|libcudart")
analysis.binaries, analysis.datas = (
    [entry for entry in entries if not unwanted.match(Path(entry[0]).as_posix())]
    for entries in (analysis.binaries, analysis.datas)
)
# Qt's add-ons come in one wheel, and some are under the GPL alone. Its plugins can pull them in.
gpl_only = re.compile(r"(Qt6?|libqt)(Charts|DataVisualization|Graphs|HttpServer|NetworkAuth|Quick3D|QuickTimeline|VirtualKeyboard|CanvasPainter|Lottie|Grpc)", re.I)
analysis.binaries = [entry for entry in analysis.binaries if not gpl_only.search(entry[0])]
analysis.datas = [entry for entry in analysis.datas if not gpl_only.search(entry[0])]
archive = PYZ(analysis.pure)
# On Windows one program cannot serve both a window with no console and a command line.
programs = {"thoughtline": True} | ({"Thoughtline window": False} if sys.platform != "linux" else {})
executables = [
    EXE(archive, analysis.scripts, exclude_binaries=True, name=name, console=console, icon=str(icon))
    for name, console in reversed(programs.items())
]
folder = COLLECT(*executables, analysis.binaries, analysis.datas, name="Thoughtline")
if sys.platform == "darwin":
    # Because one program has a console, PyInstaller would mark the app as having no window.
    plist = {"LSBackgroundOnly": False, "NSHighResolutionCapable": True, "CFBundleExecutable": "Thoughtline window"}
    plist["NSMicrophoneUsageDescription"] = "Thoughtline takes dictation and records sessions, on this computer alone."
    BUNDLE(folder, name="Thoughtline.app", icon=str(icon), bundle_identifier="org.thoughtline.app", info_plist=plist)
