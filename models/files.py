"""Hashing, copying and finding room for files of gigabytes."""

import hashlib
import math
import shutil
from collections.abc import Iterator
from pathlib import Path

from models.catalog import GB
from models.errors import ModelError
from models.progress import Progress, quietly

# Left free, so that the vault can still be saved.
_SPARE_BYTES = GB // 5


def sha256_of(file: Path, progress: Progress = quietly) -> str:
    digest = hashlib.sha256()
    for chunk in _chunks(file, "Checking the model", progress):
        digest.update(chunk)
    return digest.hexdigest()


def copy(source: Path, target: Path, progress: Progress) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    with target.open("wb") as stream:
        stream.writelines(_chunks(source, "Copying the model", progress))


def size_of(path: Path) -> int:
    """The bytes in a file or a folder; none if it does not exist."""
    return sum(file.stat().st_size for file in (path, *path.rglob("*")) if file.is_file())


def require_room(folder: Path, size: int) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    short = size + _SPARE_BYTES - shutil.disk_usage(folder).free
    if size and short > 0:
        raise ModelError(
            f"The disk is too full for the model; free {math.ceil(10 * short / GB) / 10} GB "
            "and try again."
        )


def _chunks(file: Path, step: str, progress: Progress) -> Iterator[bytes]:
    total = file.stat().st_size
    with file.open("rb") as stream:
        while chunk := stream.read(2**24):
            yield chunk
            if total > len(chunk):  # A small file would only make the bar flicker.
                progress(step, stream.tell(), total)
