"""Failures that the user is told about in one sentence, which never holds client text."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Self

from models.errors import ModelError

if TYPE_CHECKING:
    from pydantic import ValidationError


class Refusal(Exception):
    @classmethod
    def of_field(cls, what: str, error: "ValidationError") -> Self:
        """A refusal that names the first field that failed validation, and not its value."""
        first = error.errors()[0]
        place = " › ".join(
            str(part + 1) if isinstance(part, int) else part for part in first["loc"]
        )
        return cls(f"In the {what}, {place}: {first['msg'].removeprefix('Value error, ')}.")


def plain_message(error: BaseException) -> str:
    """The sentence that tells the user of an error.

    An unexpected error may quote a record, so only its kind is named.
    """
    if isinstance(error, Refusal | ModelError):
        return str(error)
    if isinstance(error, OSError) and error.strerror:
        return f"A file could not be used: {error.strerror[0].lower()}{error.strerror[1:]}."
    return f"Something went wrong ({type(error).__name__}); your saved records are unchanged."


def require_short(text: str, what: str, most: int = 20_000) -> None:
    if len(text) > most:
        raise Refusal(f"{what} can be at most {most:,} characters long.")


@contextmanager
def refusing(message: str) -> Iterator[None]:
    """Turns any exception in the block, other than a refusal, into a refusal with this message.

    It is for a library's parser, which may raise anything and may quote the file when it does.
    """
    try:
        yield
    except Refusal:
        raise
    except Exception:
        raise Refusal(message) from None
