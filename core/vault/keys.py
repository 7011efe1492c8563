"""The vault's header: one random database key, wrapped by the passphrase and by a recovery key."""

import hashlib
import hmac
import json
import secrets

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.kdf.argon2 import Argon2id
from pydantic import BaseModel, ConfigDict, Field

from core.vault.errors import Damaged, TooNew, WrongSecret
from core.vault.passphrases import bare_key, misreadings, normal, require_new_passphrase

FORMAT = 1
_MIB = 1024


class _Stored(BaseModel):
    model_config = ConfigDict(
        frozen=True, extra="forbid", ser_json_bytes="hex", val_json_bytes="hex"
    )


class Stretching(_Stored):
    """Argon2id's parameters."""

    memory_kib: int = Field(default=128 * _MIB, ge=64 * _MIB, le=4096 * _MIB)
    passes: int = Field(default=3, ge=1, le=64)
    lanes: int = Field(default=4, ge=1, le=64)
    salt: bytes = Field(default_factory=lambda: secrets.token_bytes(16))

    def cipher(self, secret: str) -> AESGCM:
        argon2id = Argon2id(
            salt=self.salt,
            length=32,
            iterations=self.passes,
            lanes=self.lanes,
            memory_cost=self.memory_kib,
        )
        return AESGCM(argon2id.derive(normal(secret).encode()))


class Wrapped(_Stored):
    argon2id: Stretching
    nonce: bytes
    ciphertext: bytes

    @classmethod
    def around(cls, key: bytes, secret: str) -> "Wrapped":
        stretching, nonce = Stretching(), secrets.token_bytes(12)
        ciphertext = stretching.cipher(secret).encrypt(nonce, key, None)
        return cls(argon2id=stretching, nonce=nonce, ciphertext=ciphertext)

    def unwrap(self, secret: str) -> bytes | None:
        try:
            return self.argon2id.cipher(secret).decrypt(self.nonce, self.ciphertext, None)
        except InvalidTag:
            return None


class Header(_Stored):
    format: int = FORMAT
    passphrase: Wrapped
    recovery: Wrapped

    @classmethod
    def around(cls, key: bytes, passphrase: str, recovery_key: str) -> "Header":
        require_new_passphrase(passphrase)
        return cls(
            passphrase=Wrapped.around(key, passphrase),
            recovery=Wrapped.around(key, bare_key(recovery_key)),
        )

    def key(self, secret: str) -> tuple[bytes, bool]:
        """The database key, and whether it was the recovery key that gave it."""
        if key := self.passphrase.unwrap(secret):
            return key, False
        if key := self.recovery.unwrap(bare_key(secret)):
            return key, True
        for misread in misreadings(secret):
            if key := self.passphrase.unwrap(misread):
                return key, False
        raise WrongSecret("That is neither the passphrase nor the recovery key.")

    def to_bytes(self) -> bytes:
        fields = self.model_dump(mode="json")
        return json.dumps(fields | {"sha256": _checksum(fields)}, indent=1).encode()

    @classmethod
    def from_bytes(cls, data: bytes) -> "Header":
        """Parses a stored header, whose checksum tells damage from a wrong passphrase."""
        try:
            fields = json.loads(data)
            if fields.pop("sha256") != _checksum(fields):
                raise Damaged
            if fields["format"] > FORMAT:
                raise TooNew
            return cls.model_validate_json(json.dumps(fields))
        except (ValueError, KeyError, TypeError, AttributeError):
            raise Damaged from None


def tag_of(key: bytes) -> str:
    """A name that tells one key's backups from another's, and says nothing of the key."""
    return hmac.digest(key, b"tag", "sha256").hex()[:8]


def _checksum(fields: object) -> str:
    return hashlib.sha256(json.dumps(fields, sort_keys=True).encode()).hexdigest()
