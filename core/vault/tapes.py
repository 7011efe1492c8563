"""Sound, and what was heard in it, in encrypted files beside the database.

They are kept out of the database so that no backup copies them. Each recording has a key of its
own in its row, so a recording can go on while the vault is locked, and goes with that row.
"""

import os
import secrets
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from pydantic import TypeAdapter

from core.domain.heard import Heard
from core.vault.database import storage_faults
from core.vault.tape_files import SOUND, WORDS, file_of
from models.speech.values import RATE, Samples

_NONCE, _TAG, _LENGTH = 12, 16, 4
_SEALED_SECOND = _NONCE + 2 * RATE + _TAG
_HEARD = TypeAdapter(Heard)


@dataclass(frozen=True)
class Tape:
    """Sound is sealed a second at a time, so a crash can cost only the last."""

    folder: Path
    id: str
    key: bytes = field(repr=False)

    @property
    def seconds(self) -> int:
        file = self._file(SOUND)
        return file.stat().st_size // _SEALED_SECOND if file.exists() else 0

    def add_sound(self, sound: Samples) -> None:
        """Adds the sound, with silence to fill its last second."""
        first, seconds = self.seconds, np.pad(sound, (0, -len(sound) % RATE)).reshape(-1, RATE)
        sealed = (self._sealed(each.tobytes(), n) for n, each in enumerate(seconds, start=first))
        self._append(SOUND, first * _SEALED_SECOND, b"".join(sealed))

    def sound(self, start: float, end: float) -> Samples:
        first, last = int(start), min(int(end) + 1, self.seconds)
        parts = []
        with storage_faults(), self._file(SOUND).open("rb") as file:
            file.seek(first * _SEALED_SECOND)
            for second in range(first, last):
                parts.append(self._opened(file.read(_SEALED_SECOND), second) or bytes(2 * RATE))
        samples = np.frombuffer(b"".join(parts), np.int16)
        return samples[round((start - first) * RATE) : round((end - first) * RATE)]

    def heard(self) -> list[Heard]:
        return [_HEARD.validate_json(data) for data, _ in self._entries()]

    def add_heard(self, heard: Heard) -> None:
        end = max((end for _, end in self._entries()), default=0)
        sealed = self._sealed(_HEARD.dump_json(heard), -1 - end)
        self._append(WORDS, end, len(sealed).to_bytes(_LENGTH) + sealed)

    def _entries(self) -> Iterator[tuple[bytes, int]]:
        """Each entry with where it ends, up to any that a crash left torn."""
        file, place = self._file(WORDS), 0
        data = file.read_bytes() if file.exists() else b""
        while place < len(data):
            end = place + _LENGTH + int.from_bytes(data[place : place + _LENGTH])
            if (entry := self._opened(data[place + _LENGTH : end], -1 - place)) is None:
                return
            yield entry, (place := end)

    def _append(self, suffix: str, place: int, data: bytes) -> None:
        with storage_faults():
            self.folder.mkdir(0o700, exist_ok=True)
            with self._file(suffix).open("ab") as file:
                file.truncate(place)
                file.write(data)
                file.flush()
                os.fsync(file.fileno())

    def _sealed(self, data: bytes, place: int) -> bytes:
        nonce = secrets.token_bytes(_NONCE)
        return nonce + AESGCM(self.key).encrypt(nonce, data, b"%d" % place)

    def _opened(self, sealed: bytes, place: int) -> bytes | None:
        with suppress(InvalidTag, ValueError):
            return AESGCM(self.key).decrypt(sealed[:_NONCE], sealed[_NONCE:], b"%d" % place)
        return None

    def _file(self, suffix: str) -> Path:
        return file_of(self.folder, self.id, suffix)
