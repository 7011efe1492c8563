"""Files that ship with the app: wordings, examples, samples, fonts and trained weights."""

import tomllib
from importlib import resources
from pathlib import Path
from typing import Any


def path(*parts: str) -> Path:
    return Path(str(resources.files(__name__).joinpath(*parts)))


def toml(*parts: str) -> dict[str, Any]:
    # Clinicians write protocols, and a Windows editor may add a byte-order mark.
    return tomllib.loads(path(*parts).read_text(encoding="utf-8-sig"))
