"""A place in a client's record, for one screen to send the user to."""

from dataclasses import dataclass
from datetime import date


@dataclass(frozen=True)
class Destination:
    """A session, a document or a new write-up. With none of those, it is the client's brief."""

    client_id: str
    session_id: str = ""
    document_id: str = ""
    # Its day, and a key of ENTRY_KINDS.
    write_up: tuple[date, str] | None = None
