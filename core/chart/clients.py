"""Who a client is, and what they have agreed to."""

import unicodedata
from dataclasses import asdict, dataclass, replace
from datetime import date, datetime

from sqlmodel import col, select

from core.domain.errors import Refusal, require_short
from core.vault.database import Db, fetch, value_of
from core.vault.tables import Client

LONGEST_NAME = 120


@dataclass(frozen=True)
class Details:
    """What the clinician enters about a client, and what the client has agreed to.

    With `suggestions` off, no model reads this client's text.
    """

    name: str
    suggestions: bool
    birth_date: date | None = None
    record_number: str = ""
    diagnoses: str = ""
    medication: str = ""
    doctor: str = ""
    emergency_contact: str = ""
    goals: tuple[str, ...] = ()
    next_appointment: datetime | None = None
    # Whether sessions may go to a supervisor.
    sharing: bool = False


@dataclass(frozen=True)
class ClientView:
    id: str
    details: Details
    suggestions_decided_on: date
    sharing_agreed_on: date | None
    school: str | None
    simulated: bool
    archived_on: date | None
    legal_hold: bool

    @property
    def name(self) -> str:
        return self.details.name


def add_client(db: Db, details: Details, *, simulated: bool = False) -> str:
    if not simulated:
        require_distinct(db, details)
    checked = asdict(_checked(details))
    client = Client(**checked, suggestions_decided_on=date.today(), simulated=simulated)
    client.sharing_agreed_on = date.today() if details.sharing else None
    db.add(client)
    db.flush()
    return client.id


def change_client(db: Db, client_id: str, details: Details) -> None:
    client = fetch(db, Client, client_id)
    if details.suggestions != client.suggestions:
        client.suggestions_decided_on = date.today()
    if details.sharing != client.sharing:
        client.sharing_agreed_on = date.today() if details.sharing else None
    if not client.simulated:
        require_distinct(db, details, client_id)
    client.sqlmodel_update(asdict(_checked(details)))


def client_view(db: Db, client_id: str) -> ClientView:
    client = fetch(db, Client, client_id)
    return value_of(ClientView, client, details=value_of(Details, client))


def find_client(db: Db, name_or_number: str) -> str:
    wanted = comparable(name_or_number)
    found = [row[0] for row in _identities(db) if wanted and wanted in row[1:]]
    if not found:
        raise Refusal("No client has that name or record number.")
    if found[1:]:
        raise Refusal(f"{len(found)} clients have that name; give the record number instead.")
    return found[0]


def require_distinct(db: Db, details: Details, own_id: str | None = None) -> None:
    identity = (comparable(details.name), comparable(details.record_number))
    if any(row[1:] == identity and row[0] != own_id for row in _identities(db)):
        raise Refusal("A client has that name already; add a record number to tell them apart.")


def comparable(name: str) -> str:
    return unicodedata.normalize("NFKC", " ".join(name.split())).casefold()


def _identities(db: Db) -> list[tuple[str, str, str]]:
    rows = db.exec(
        select(Client.id, Client.name, Client.record_number).where(~col(Client.simulated))
    )
    return [(row_id, comparable(name), comparable(number)) for row_id, name, number in rows]


def _checked(details: Details) -> Details:
    name = unicodedata.normalize("NFC", " ".join(details.name.split()))
    if not 0 < len(name) <= LONGEST_NAME:
        raise Refusal(f"Give the client a name of at most {LONGEST_NAME} characters.")
    if details.birth_date and details.birth_date > date.today():
        raise Refusal("The birth date is in the future.")
    require_short(details.record_number, "A record number", LONGEST_NAME)
    for text in (*details.goals, *(v for v in asdict(details).values() if isinstance(v, str))):
        require_short(text, "Each detail")
    goals = tuple(goal.strip() for goal in details.goals if goal.strip())
    return replace(details, name=name, record_number=details.record_number.strip(), goals=goals)
