"""The app's only network call: a resumable download of a catalog model's files."""

import asyncio
import os
import re
import ssl
from collections.abc import Callable, Coroutine
from contextlib import closing
from pathlib import Path
from typing import Any

import httpx
import truststore
from socksio import SOCKSError

from models.catalog import Entry
from models.errors import DownloadFailed
from models.files import sha256_of, size_of
from models.progress import Progress

_REPORT_SECONDS = 0.1


def download(entry: Entry, folder: Path, progress: Progress) -> None:
    """Fetch the entry's files into the folder. Each gets its name only once its hash is right."""

    def report() -> None:
        done = min(size_of(folder), entry.download_bytes)
        progress(f"Downloading {entry.title}", done, entry.download_bytes)

    for name, sha256 in entry.files.items():
        target = folder / name
        if target.exists() and sha256_of(target, progress) == sha256:
            continue
        target.parent.mkdir(parents=True, exist_ok=True)
        partial = target.with_name(target.name + ".part")
        _run_reporting(_fetch_rest(entry, name, partial), report)
        if sha256_of(partial, progress) != sha256:
            partial.unlink()
            raise DownloadFailed(f"The download of {entry.title} was damaged; try again.")
        partial.replace(target)


def _run_reporting(work: Coroutine[Any, Any, None], report: Callable[[], None]) -> None:
    """Reports by the clock, not by the byte, so that a stalled download can be cancelled."""
    # `asyncio.run` would wait for a stalled name look-up before it returned.
    with closing(asyncio.new_event_loop()) as loop:
        task = loop.create_task(work)
        try:
            while not task.done():
                loop.run_until_complete(asyncio.wait([task], timeout=_REPORT_SECONDS))
                report()
        finally:
            task.cancel()
            loop.run_until_complete(asyncio.gather(task, return_exceptions=True))
            loop.run_until_complete(loop.shutdown_asyncgens())
        task.result()


async def _fetch_rest(entry: Entry, name: str, partial: Path) -> None:
    hub = os.environ.get("HF_ENDPOINT", "https://huggingface.co").rstrip("/")
    url = f"{hub}/{entry.repository}/resolve/{entry.revision}/{name}"
    done = size_of(partial)
    headers = {"Accept-Encoding": "identity"} | ({"Range": f"bytes={done}-"} if done else {})
    try:
        async with _client() as client, client.stream("GET", url, headers=headers) as response:
            if done and response.status_code == httpx.codes.REQUESTED_RANGE_NOT_SATISFIABLE:
                return  # An earlier attempt had already written the last byte.
            _require_a_file(response, entry)
            start = _first_byte(response)
            if start is None or start > done:
                partial.unlink(missing_ok=True)
                raise DownloadFailed(
                    f"The download of {entry.title} could not resume; try again to start afresh."
                )
            with partial.open("ab") as stream:
                stream.truncate(start)
                async for chunk in response.aiter_bytes():
                    stream.write(chunk)
    except (httpx.HTTPError, SOCKSError):
        raise DownloadFailed(
            f"The download of {entry.title} stopped; check the connection and try again to resume."
        ) from None


def _client() -> httpx.AsyncClient:
    # A clinic's proxy signs with a certificate that only the system's own store holds.
    certificates = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    try:
        return httpx.AsyncClient(verify=certificates, follow_redirects=True, timeout=60)
    except (ValueError, httpx.InvalidURL):
        raise DownloadFailed(
            "The proxy cannot be used; its address must begin with http, https or socks5."
        ) from None


def _require_a_file(response: httpx.Response, entry: Entry) -> None:
    if not response.is_success:
        raise DownloadFailed(
            f"The model hub refused {entry.title} (status {response.status_code}); "
            "try later, or add the model from a file or folder."
        )
    if response.headers.get("Content-Type", "").startswith("text/html"):
        raise DownloadFailed(
            f"The network sent a web page in place of {entry.title}; sign in to the network, or "
            "add the model from a file or folder."
        )


def _first_byte(response: httpx.Response) -> int | None:
    """Where in the file the answer begins, which need not be where it was asked to."""
    if response.status_code != httpx.codes.PARTIAL_CONTENT:
        return 0
    found = re.match(r"bytes (\d+)-", response.headers.get("Content-Range", ""))
    return int(found[1]) if found else None
