"""The two secrets as people type them: the passphrase and the recovery key."""

import base64
import re
import secrets
import unicodedata

from core.domain.errors import Refusal

SHORTEST = 10
KEEP_THE_KEY = (
    "Write down this recovery key and keep it away from the computer. If you forget the "
    "passphrase, nothing else can open your records."
)
_RECOVERY_BYTES = 20


def normal(secret: str) -> str:
    """The secret in one Unicode form, since keyboards compose "é" as one character or as two."""
    return unicodedata.normalize("NFKC", secret)


def misreadings(secret: str) -> set[str]:
    """What a vault of format 1 may be locked with, if this secret came from a UTF-8 file."""
    misread = {secret.encode().decode(page, "replace") for page in ("cp1252", "mac_roman")}
    return misread - {secret}


def require_new_passphrase(passphrase: str, again: str | None = None) -> None:
    if len(normal(passphrase).strip()) < SHORTEST:
        raise Refusal(f"Choose a passphrase of at least {SHORTEST} characters.")
    if again is not None and normal(again) != normal(passphrase):
        raise Refusal("The two passphrases differ.")


def new_recovery_key() -> str:
    letters = base64.b32encode(secrets.token_bytes(_RECOVERY_BYTES)).decode()
    return "-".join(re.findall("....", letters))


def bare_key(typed: str) -> str:
    """The recovery key in its standard form, however it was copied from paper.

    It may be typed in any case, with any spacing, and with digits for the letters they look like.
    """
    return re.sub(r"[\W_]", "", typed).upper().translate(str.maketrans("018", "OIB"))


def require_same_key(typed: str, issued: str) -> None:
    if bare_key(typed) != bare_key(issued):
        raise Refusal("That is not the recovery key shown; check what you wrote down.")
