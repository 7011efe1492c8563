"""Identifiers that sort by age, are never reused, and stay unique across vaults."""

import secrets
import time
from datetime import datetime

_latest = 0


def new_id() -> str:
    global _latest
    _latest = max(time.time_ns() // 1000, _latest + 1)
    return f"{_latest:014x}{secrets.token_hex(9)}"


def now() -> datetime:
    """The local time with its offset, to the second."""
    return datetime.now().astimezone().replace(microsecond=0)
