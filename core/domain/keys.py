"""Keys that are the same whenever they are made from the same things."""

import hashlib


def key_of(*identity: object) -> str:
    return hashlib.sha256(repr(identity).encode()).hexdigest()[:16]
