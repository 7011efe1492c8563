"""Identifiers: new ones that sort by age, and keys that are made from content."""

import hashlib
import re
import secrets
import time
from collections.abc import Iterable

_ID = re.compile(r"(0[0-9a-f]{13})[0-9a-f]{18}")
_latest = 0


def new_id() -> str:
    global _latest
    _latest = max(time.time_ns() // 1000, _latest + 1)
    return f"{_latest:014x}{secrets.token_hex(9)}"


def continue_after(known: Iterable[str]) -> None:
    """Makes new ids sort after these, even if the clock has been set back."""
    global _latest
    times = (int(match[1], 16) for each in known if (match := _ID.fullmatch(each)))
    _latest = max(_latest, max(times, default=0))


def key_of(*identity: object) -> str:
    return hashlib.sha256(repr(identity).encode()).hexdigest()[:16]


def is_id(text: str) -> bool:
    return _ID.fullmatch(text) is not None
