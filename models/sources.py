"""Finds the models in a file or folder that the user has chosen."""

import re
from collections.abc import Iterator
from pathlib import Path

from models import catalog
from models.catalog import Entry
from models.errors import ModelError
from models.files import sha256_of
from models.progress import Progress

_PART = re.compile(r"(?P<stem>.+)-\d{5}-of-(?P<count>\d{5})")


def published_models(source: Path, progress: Progress) -> Iterator[tuple[Entry, Path]]:
    """Each folder that holds a whole, unaltered copy of a catalog checkpoint."""
    for folder in sorted(config.parent for config in source.rglob("config.json")):
        for entry in catalog.CATALOG:
            if entry.form != "gguf" and _is_copy_of(entry, folder, progress):
                yield entry, folder


def gguf_files(source: Path) -> list[Path]:
    """One file for each GGUF model, leaving out the `._` sidecars that macOS writes."""
    files = (file for file in sorted(source.rglob("[!.]*.gguf")) if file.is_file())
    return list(dict.fromkeys(parts_of(file)[0] for file in files))


def parts_of(gguf: Path) -> list[Path]:
    """All the files of a split GGUF, given any one; or else the one file."""
    if not (part := _PART.fullmatch(gguf.stem)):
        return [gguf]
    numbers = range(1, int(part["count"]) + 1)
    parts = [gguf.with_stem(f"{part['stem']}-{n:05}-of-{part['count']}") for n in numbers]
    if gguf not in parts or not all(file.is_file() for file in parts):
        raise ModelError(f"That model comes in {len(parts)} files; put them all in one folder.")
    return parts


def id_of(gguf: Path) -> str:
    stem = part["stem"] if (part := _PART.fullmatch(gguf.stem)) else gguf.stem
    for entry in catalog.CATALOG:
        if gguf.name in entry.files:
            return entry.id
        if stem == entry.id and not entry.is_writer:
            return f"{stem}-model"
    return stem.lstrip(".") or "model"


def _is_copy_of(entry: Entry, folder: Path, progress: Progress) -> bool:
    return all((folder / name).is_file() for name in entry.files) and all(
        sha256_of(folder / name, progress) == sha256 for name, sha256 in entry.files.items()
    )
