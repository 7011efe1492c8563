"""Writes files safely, and for their owner's eyes only."""

import os
import sys
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path


@contextmanager
def replacing(file: Path) -> Iterator[Path]:
    """Yields an empty owner-only draft, which replaces the file once it is safely on the disk.

    A kill leaves the draft behind, so it is not for plain text.
    """
    draft = draft_of(file)
    draft.unlink(missing_ok=True)
    draft.touch(0o600, exist_ok=False)
    try:
        yield draft
        sync(draft)
        draft.replace(file)
        sync_folder(file.parent)
    finally:
        draft.unlink(missing_ok=True)


def draft_of(file: Path) -> Path:
    return file.with_name(f".{file.name}.new")


def write_whole(file: Path, data: bytes) -> None:
    with replacing(file) as draft:
        draft.write_bytes(data)


def write_openly(file: Path, data: bytes) -> None:
    """Writes a file under a name that the user can see, so that no kill leaves a hidden copy."""
    draft = open_draft_of(file) if file.exists() else file
    draft.touch(0o600, exist_ok=False)
    try:
        draft.write_bytes(data)
        sync(draft)
        draft.replace(file)
    except OSError:
        draft.unlink()
        raise


def open_draft_of(file: Path) -> Path:
    return file.with_name(f"{file.name}.unfinished")


def sync(file: Path) -> None:
    with file.open("rb+") as stream:
        _flush(stream.fileno())


def sync_folder(folder: Path) -> None:
    if os.name == "posix":
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            _flush(descriptor)
        finally:
            os.close(descriptor)


def _flush(descriptor: int) -> None:
    os.fsync(descriptor)
    if sys.platform == "darwin":
        import fcntl

        # There, fsync leaves the data in the disk's cache. Network disks cannot do better.
        with suppress(OSError):
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)


def file_name(*parts: str, suffix: str) -> str:
    """A name that is safe on any system, whatever the parts hold."""
    # Marks count as letters: many scripts write their vowels with them.
    kept = (c if unicodedata.category(c)[0] in "LMN" else " " for c in " ".join(parts))
    stem = "-".join("".join(kept).split())
    return stem.encode()[:180].decode(errors="ignore") + suffix
