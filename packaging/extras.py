"""Writes the icon as a picture, and the licence notices of all that is installed beside the app."""

import re
import sys
import sysconfig
from collections.abc import Iterator
from importlib import metadata
from pathlib import Path

from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

import assets

_LICENCE_FILE = re.compile(r"licen[cs]e|copying|notice", re.IGNORECASE)
_QT = (
    "Qt and PySide6 are used under the GNU Lesser General Public License, version 3. They are "
    "separate files in _internal/PySide6, and you may replace them. Their source is at "
    "https://download.qt.io. The models are not part of this app; each is under Apache-2.0."
)
_SYSTEM_LICENCES = Path("/usr/share/common-licenses")


def notices() -> Iterator[tuple[str, str]]:
    yield "Qt and the models", _QT
    own = (
        Path(sysconfig.get_path("stdlib"), "LICENSE.txt"),
        *assets.path("fonts").glob("LICENSE*"),
    )
    for file in (*own, *_SYSTEM_LICENCES.glob("*GPL-3")):
        if file.exists():
            yield "Python" if file.name == "LICENSE.txt" else file.name, file.read_text("utf-8")
    for package in sorted(metadata.distributions(), key=lambda each: each.name.lower()):
        found = (
            f
            for f in package.files or ()
            if _LICENCE_FILE.search(f.name) and f.suffix not in (".py", ".pyc")
        )
        texts = dict.fromkeys(Path(f.locate()).read_text("utf-8", "replace") for f in found)
        named = package.metadata.get("License-Expression") or package.metadata.get("License", "")
        yield f"{package.name} {package.version}", "\n".join([named, *texts])


def write_icon(file: Path) -> None:
    image = QImage(512, 512, QImage.Format.Format_ARGB32)
    image.fill(0)
    with QPainter(image) as painter:
        QSvgRenderer(str(assets.path("icons", "thoughtline.svg"))).render(painter)
    image.save(str(file))


if __name__ == "__main__":
    out = Path(sys.argv[1])
    write_icon(out / "thoughtline.png")
    sections = (f"{title}\n{'=' * len(title)}\n{text}\n" for title, text in notices())
    (out / "NOTICES.txt").write_text("\n".join(sections), encoding="utf-8")
