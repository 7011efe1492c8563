"""Files that are encrypted under a passphrase of their own, to be handed to someone else."""

import json
from typing import Any

from core.domain.errors import Refusal
from core.vault.keys import Wrapped
from core.vault.passphrases import require_new_passphrase


def sealed(contents: bytes, passphrase: str, kind: str, version: int) -> bytes:
    require_new_passphrase(passphrase)
    wrapped = Wrapped.around(contents, passphrase).model_dump(mode="json")
    return json.dumps({"format": kind, "version": version, "sealed": wrapped}).encode()


def unsealed(fields: dict[str, Any], passphrase: str) -> bytes:
    contents = Wrapped.model_validate_json(json.dumps(fields["sealed"])).unwrap(passphrase)
    if contents is None:
        raise Refusal("That is not this file's passphrase, or the file has been altered.")
    return contents
