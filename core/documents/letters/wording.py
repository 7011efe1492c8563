"""The authored sentences of letters."""

from collections.abc import Iterable

import assets
from core.documents.material import from_record
from core.domain.document import Entry

WORDS = assets.toml("letters.toml")


def sentence(name: str, *identity: object, **values: object) -> Entry:
    """The wording of that name, filled in. Its key stays the same when the values change."""
    return from_record(WORDS["wording"][name].format(**values), "letter", name, *identity)


def run_together(lines: Iterable[str]) -> str:
    return "; ".join(line.strip().rstrip(".") for line in lines)
