"""Identifiers: new ones that sort by age, and keys that are made from content."""

import hashlib
import secrets
import time

_latest = 0


def new_id() -> str:
    global _latest
    _latest = max(time.time_ns() // 1000, _latest + 1)
    return f"{_latest:014x}{secrets.token_hex(9)}"


def key_of(*identity: object) -> str:
    return hashlib.sha256(repr(identity).encode()).hexdigest()[:16]
