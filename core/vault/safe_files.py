"""Writes a file whole or not at all, for its owner's eyes only."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def replacing(file: Path) -> Iterator[Path]:
    """Yields an empty owner-only draft, which replaces the file once it is safely on the disk."""
    draft = file.with_name(f".{file.name}.new")
    draft.unlink(missing_ok=True)
    draft.touch(0o600, exist_ok=False)
    try:
        yield draft
        with draft.open("rb+") as stream:
            os.fsync(stream.fileno())
        draft.replace(file)
        sync_folder(file.parent)
    finally:
        draft.unlink(missing_ok=True)


def write_privately(file: Path, data: bytes) -> None:
    with replacing(file) as draft:
        draft.write_bytes(data)


def sync_folder(folder: Path) -> None:
    if os.name == "posix":
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def file_name(*parts: str, suffix: str) -> str:
    """A name that is safe on any system, whatever the parts hold."""
    stem = "-".join(re.findall(r"[^\W_]+", " ".join(parts)))
    return stem.encode()[:180].decode(errors="ignore") + suffix
