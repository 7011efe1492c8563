"""Checks the signatures of a database's pages, a stretch at a time.

SQLCipher's own check takes the whole file at once, cannot be stopped, and must meet no write. This
one follows its published format, in which a page ends with an HMAC of its bytes and its number.
"""

import hashlib
import hmac
from dataclasses import dataclass, field
from pathlib import Path

from core.vault.errors import Damaged

PAGE_BYTES, PAGES_A_STRETCH = 4096, 1024
_SALT_BYTES, _SIGNATURE_BYTES, _SALT_MASK, _KEY_ROUNDS = 16, 64, 0x3A, 2
# SQLite keeps the page at 1 GiB for its locks, and never writes it.
LOCK_PAGE = 2**30 // PAGE_BYTES + 1


@dataclass(frozen=True)
class Stretch:
    """Pages as they were on the disk, numbered from 1. Any thread can check them."""

    first: int
    data: bytes = field(repr=False)
    signing_key: bytes = field(repr=False)

    @property
    def following(self) -> int | None:
        """The page at which the next stretch starts, unless the file ended within this one."""
        is_full = len(self.data) == PAGES_A_STRETCH * PAGE_BYTES
        return self.first + PAGES_A_STRETCH if is_full else None

    def require_intact(self) -> None:
        for number, start in enumerate(range(0, len(self.data), PAGE_BYTES), self.first):
            page = self.data[start : start + PAGE_BYTES]
            if number != LOCK_PAGE and not self._is_signed(page, number):
                raise Damaged

    def _is_signed(self, page: bytes, number: int) -> bool:
        signed = page[_SALT_BYTES if number == 1 else 0 : -_SIGNATURE_BYTES]
        signature = hmac.digest(self.signing_key, signed + number.to_bytes(4, "little"), "sha512")
        return signature == page[-_SIGNATURE_BYTES:]


def read_stretch(file: Path, key: bytes, first: int) -> Stretch:
    """Call it between transactions, when no page is half written."""
    with file.open("rb") as stream:
        salt = bytes(byte ^ _SALT_MASK for byte in stream.read(_SALT_BYTES))
        stream.seek((first - 1) * PAGE_BYTES)
        data = stream.read(PAGES_A_STRETCH * PAGE_BYTES)
    return Stretch(first, data, hashlib.pbkdf2_hmac("sha512", key, salt, _KEY_ROUNDS, len(key)))
