"""Reads the user's files, within limits."""

import zipfile
from io import BytesIO
from pathlib import Path

import charset_normalizer

from core.domain.errors import Refusal, refusing

MAX_MEGABYTES = 50
ZIP_SIGNATURE = b"PK\x03\x04"
# Left to choose among every code page, the library mistakes a few accents for Baltic or Arabic,
# and any even number of bytes for UTF-16, which is therefore read only with its mark.
_ENCODINGS = ["ascii", "utf_8", "utf_16", "utf_32", "cp1252", "mac_roman"]


def read_bytes(file: Path, megabytes: int = MAX_MEGABYTES) -> bytes:
    _require_small(file.stat().st_size, megabytes)
    with file.open("rb") as stream:
        data = stream.read(megabytes * 10**6 + 1)
    _require_small(len(data), megabytes)
    if data.startswith(ZIP_SIGNATURE) and zipfile.is_zipfile(BytesIO(data)):
        with refusing("The file is damaged."), zipfile.ZipFile(BytesIO(data)) as archive:
            _require_small(sum(part.file_size for part in archive.infolist()), megabytes)
    return data


def decode(data: bytes) -> str:
    match = charset_normalizer.from_bytes(data, cp_isolation=_ENCODINGS, threshold=1).best()
    if match is None or "\0" in str(match):
        raise Refusal("The file does not hold readable text; save it again as UTF-8 text.")
    return str(match)


def _require_small(size: int, megabytes: int) -> None:
    if size > megabytes * 10**6:
        raise Refusal(f"The file is larger than the limit of {megabytes:,} MB.")
