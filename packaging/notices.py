"""Writes the licences of all that is installed into the file that is named on the command line."""

import re
import sys
import sysconfig
from collections.abc import Iterator
from importlib import metadata
from pathlib import Path

import assets

# What the wheels leave out: their own licences, or those of the libraries compiled into them.
ADDED = Path(__file__).with_name("licences")
_LICENCE_FILE = re.compile(r"licen[cs]e|copying|notice", re.IGNORECASE)


def sections() -> Iterator[tuple[str, str]]:
    """Each notice's title and text."""
    for file in (*sorted(ADDED.glob("*.txt")), *sorted(assets.path("fonts").glob("LICENSE*"))):
        yield file.stem, file.read_text("utf-8")
    # Windows keeps Python's licence above the standard library.
    for folder in (sysconfig.get_path("stdlib"), sys.base_prefix):
        for file in Path(folder).glob("LICENSE.txt"):
            yield "Python", file.read_text("utf-8")
    for package in sorted(metadata.distributions(), key=lambda each: each.name.lower()):
        named = package.metadata.get("License-Expression") or package.metadata.get("License", "")
        yield f"{package.name} {package.version}", "\n".join([named, *licence_texts(package)])


def licence_texts(package: metadata.Distribution) -> list[str]:
    """The distinct licences that a package's wheel carries."""
    files = (
        Path(file.locate())
        for file in package.files or ()
        if _LICENCE_FILE.search(str(file)) and file.suffix not in (".py", ".pyc")
    )
    return list(dict.fromkeys(file.read_text("utf-8", "replace") for file in files))


if __name__ == "__main__":
    notices = (f"{title}\n{'=' * len(title)}\n{text}\n" for title, text in sections())
    Path(sys.argv[1]).write_text("\n".join(notices), encoding="utf-8")
