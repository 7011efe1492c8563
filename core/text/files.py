"""Reads the user's files, within limits."""

import zipfile
from contextlib import suppress
from io import BytesIO
from pathlib import Path

from core.domain.errors import Refusal, refusing

MAX_MEGABYTES = 50
# Parsed, each tag of a document or a workbook takes many times its size in memory.
_MOST_TAGS = 2_000_000
ZIP_SIGNATURE = b"PK\x03\x04"
OLD_OFFICE_SIGNATURE = b"\xd0\xcf\x11\xe0"
_UNREADABLE = "The file does not hold readable text; save it again as UTF-8 text."
_UNICODE = "ascii utf-8 utf-8-sig utf-16 utf-16-le utf-16-be utf-32".split()
# Left to choose among every code page, the library mistakes a few Western accents for Baltic or
# Central European ones.
_USUAL = _UNICODE + "cp1252 mac_roman cp1251 cp1254 cp1255 cp1256 gb18030 cp932 cp949".split()


def read_bytes(file: Path, megabytes: int = MAX_MEGABYTES) -> bytes:
    _require_small(file.stat().st_size, megabytes)
    with file.open("rb") as stream:
        data = stream.read(megabytes * 10**6 + 1)
    _require_small(len(data), megabytes)
    if data.startswith(ZIP_SIGNATURE) and zipfile.is_zipfile(BytesIO(data)):
        with refusing("The file is damaged."), zipfile.ZipFile(BytesIO(data)) as archive:
            _require_small(sum(part.file_size for part in archive.infolist()), megabytes)
            parts = (archive.read(part) for part in archive.infolist())
            if sum(part.count(b"<") for part in parts if b"<" in part[:9]) > _MOST_TAGS:
                raise Refusal(f"The file has more than the limit of {_MOST_TAGS:,} XML tags.")
    return data


def decode(data: bytes, encodings: list[str] = _USUAL) -> str:
    with refusing(_UNREADABLE):
        text = data.decode(_encoding_of(data, encodings))
    if "\0" in text:
        raise Refusal(_UNREADABLE)
    return text


def first_line(file: Path) -> str:
    """A secret from a file. Its encoding is never guessed, or typing it would give another."""
    return next(iter(decode(read_bytes(file), _UNICODE).splitlines()), "")


def _encoding_of(data: bytes, encodings: list[str]) -> str:
    # UTF-16 can pass for UTF-8, but then it is full of nulls. Nothing else does by chance.
    with suppress(UnicodeDecodeError):
        if "\0" not in data.decode():
            return "utf-8-sig"
    import chardet  # Slow to load, and seldom needed.

    # The library takes an old Mac's line ends as proof of its encoding.
    sample = data.replace(b"\r", b"\n")
    found = chardet.detect(
        sample, max_bytes=len(data) + 1, include_encodings=encodings, no_match_encoding=None
    )
    return found["encoding"] or "utf-8"


def _require_small(size: int, megabytes: int) -> None:
    if size > megabytes * 10**6:
        raise Refusal(f"The file is larger than the limit of {megabytes:,} MB.")
