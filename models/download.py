"""The app's only network call: a resumable download of one model file."""

import hashlib
import os
from pathlib import Path

import httpx

from models.catalog import Entry
from models.errors import DownloadFailed
from models.progress import Progress, quietly


def sha256_of(file: Path, progress: Progress = quietly) -> str:
    digest, total = hashlib.sha256(), file.stat().st_size
    with file.open("rb") as stream:
        while chunk := stream.read(2**24):
            digest.update(chunk)
            progress("Checking the model", stream.tell(), total)
    return digest.hexdigest()


def download(entry: Entry, name: str, folder: Path, progress: Progress) -> None:
    """Fetch one of the entry's files into the folder. It gets its name only once it is whole."""
    target = folder / name
    if target.exists():
        return
    target.parent.mkdir(parents=True, exist_ok=True)
    partial = target.with_name(target.name + ".part")
    try:
        _fetch_rest(entry, name, partial, progress)
    except httpx.HTTPStatusError as error:
        raise DownloadFailed(
            f"The model hub refused {entry.title} (status {error.response.status_code}); "
            "try later, or add the model from a file or folder."
        ) from None
    except httpx.HTTPError:
        raise DownloadFailed(
            f"The download of {entry.title} stopped; check the connection and try again to resume."
        ) from None
    if name == entry.weights and entry.sha256 and sha256_of(partial, progress) != entry.sha256:
        partial.unlink()
        raise DownloadFailed(f"The download of {entry.title} was damaged; try again.")
    partial.replace(target)


def _fetch_rest(entry: Entry, name: str, partial: Path, progress: Progress) -> None:
    hub = os.environ.get("HF_ENDPOINT", "https://huggingface.co")
    url = f"{hub}/{entry.repository}/resolve/{entry.revision}/{name}"
    done = partial.stat().st_size if partial.exists() else 0
    headers = {"Accept-Encoding": "identity"} | ({"Range": f"bytes={done}-"} if done else {})
    with httpx.stream("GET", url, headers=headers, follow_redirects=True, timeout=60) as response:
        if response.status_code == httpx.codes.REQUESTED_RANGE_NOT_SATISFIABLE:
            return  # An earlier attempt had already written the last byte.
        response.raise_for_status()
        if response.status_code != httpx.codes.PARTIAL_CONTENT:
            done = 0
        total = done + int(response.headers.get("Content-Length", 0))
        with partial.open("ab" if done else "wb") as stream:
            for chunk in response.iter_bytes():
                done += stream.write(chunk)
                if name == entry.weights:
                    progress(f"Downloading {entry.title}", done, total)
