"""Puts the self-contained app in the desktop's menu on Linux, where nothing else would."""

import re
import sys
from pathlib import Path

import platformdirs

import assets

_ENTRY = """[Desktop Entry]
Type=Application
Name=Thoughtline
Comment=Prepare, guide and write up therapy sessions, offline
Exec="{program}"
Icon={icon}
Terminal=false
Categories=Office;MedicalSoftware;
StartupWMClass=thoughtline
"""


def can_be_added() -> bool:
    return sys.platform == "linux" and bool(getattr(sys, "frozen", False))


def add_to_menu() -> None:
    # A desktop entry's escapes are themselves escaped, and "%" would start a field code.
    program = re.sub(r'(["`$\\])', r"\\\1", sys.executable).replace("\\", "\\\\").replace("%", "%%")
    entry = _ENTRY.format(program=program, icon=assets.path("icons", "thoughtline.svg"))
    folder = Path(platformdirs.user_data_dir(), "applications")
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "thoughtline.desktop").write_text(entry, encoding="utf-8")
