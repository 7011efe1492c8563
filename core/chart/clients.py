"""Who a client is, and what they have agreed to."""

import unicodedata
from collections.abc import Container, Sequence
from dataclasses import asdict, dataclass, replace
from datetime import date, datetime
from typing import Any

from sqlmodel import col, func, select

from core.chart.diary.next_appointment import next_appointments, set_next_appointment
from core.domain.errors import Refusal, require_short
from core.text.names import comparable, is_like
from core.vault.database import Db, fetch, value_of
from core.vault.tables import Client, Session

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
    pronouns: str = ""
    phone: str = ""
    address: str = ""
    diagnoses: str = ""
    medication: str = ""
    doctor: str = ""
    emergency_contact: str = ""
    goals: tuple[str, ...] = ()
    # The diary's next. Changing it books, moves or cancels that appointment.
    next_appointment: datetime | None = None
    # Whether sessions may go to a supervisor.
    sharing: bool = False
    # Whether sessions may be recorded, and transcribed on this computer.
    recording: bool = False


@dataclass(frozen=True)
class ClientView:
    id: str
    details: Details
    suggestions_decided_on: date
    sharing_agreed_on: date | None
    recording_agreed_on: date | None
    school: str | None
    simulated: bool
    archived_on: date | None
    legal_hold: bool
    planned_sessions: int | None
    review_on: date | None
    ending: str
    ended_on: date | None

    @property
    def name(self) -> str:
        return self.details.name


@dataclass(frozen=True)
class Identity:
    id: str
    name: str
    record_number: str


class NearMatch(Refusal):
    def __init__(self) -> None:
        super().__init__(
            "A client has nearly the same name; say that this is someone else, or give both a "
            "record number."
        )


def add_client(
    db: Db, details: Details, *, simulated: bool = False, someone_else: bool = False
) -> str:
    """Adds a client. `someone_else` is the user's word that a like name is not theirs."""
    if not simulated:
        require_distinct(db, details, someone_else=someone_else)
    return _add(db, details, simulated=simulated)


def add_clients(db: Db, many: Sequence[Details]) -> list[str]:
    """Adds clients whose like names the user has been asked about, and returns their ids."""
    present = identities(db)
    names = {comparable(each.name) for each in present}
    numbers = {comparable(each.record_number) for each in present}
    for details in many:
        _require_free(details, names, numbers)
        names.add(comparable(details.name))
        numbers.add(comparable(details.record_number))
    return [_add(db, details) for details in many]


def _add(db: Db, details: Details, *, simulated: bool = False) -> str:
    client = Client(**_columns(details), suggestions_decided_on=date.today(), simulated=simulated)
    client.sharing_agreed_on = date.today() if details.sharing else None
    client.recording_agreed_on = date.today() if details.recording else None
    db.add(client)
    db.flush()
    if details.next_appointment:
        set_next_appointment(db, client.id, details.next_appointment)
    return client.id


def change_client(db: Db, client_id: str, details: Details, *, someone_else: bool = False) -> None:
    client = fetch(db, Client, client_id)
    is_renamed = (details.name, details.record_number) != (client.name, client.record_number)
    if is_renamed and not client.simulated:
        require_distinct(db, details, client_id, someone_else=someone_else)
    first_seen = db.scalar(select(func.min(Session.day)).where(Session.client_id == client_id))
    if first_seen and details.birth_date and details.birth_date > first_seen:
        raise Refusal("The birth date is after the client's first session.")
    if details.suggestions != client.suggestions:
        client.suggestions_decided_on = date.today()
    if details.sharing != client.sharing:
        client.sharing_agreed_on = date.today() if details.sharing else None
    if details.recording != client.recording:
        client.recording_agreed_on = date.today() if details.recording else None
    client.sqlmodel_update(_columns(details))
    set_next_appointment(db, client_id, details.next_appointment)


def client_view(db: Db, client_id: str) -> ClientView:
    client = fetch(db, Client, client_id)
    booked = next_appointments(db, [client_id]).get(client_id)
    return value_of(ClientView, client, details=details_of(client, booked))


def details_of(client: Client, next_appointment: datetime | None = None) -> Details:
    return value_of(Details, client, next_appointment=next_appointment)


def _columns(details: Details) -> dict[str, Any]:
    return {k: v for k, v in asdict(checked(details)).items() if k in Client.model_fields}


def identities(db: Db) -> list[Identity]:
    """Every real client, by name."""
    real = select(Client.id, Client.name, Client.record_number).where(~col(Client.simulated))
    return [Identity(*row) for row in db.exec(real.order_by(Client.name))]


def find_client(db: Db, name_or_number: str) -> str:
    wanted = comparable(name_or_number)
    found = [
        each.id
        for each in identities(db)
        if wanted and wanted in (each.id, comparable(each.name), comparable(each.record_number))
    ]
    if not found:
        raise Refusal("No client has that name or record number.")
    if found[1:]:
        raise Refusal(
            f"{len(found)} clients have that name or number; give the record number or the id "
            "that “client list” shows."
        )
    return found[0]


def require_distinct(
    db: Db, details: Details, own_id: str | None = None, *, someone_else: bool = False
) -> None:
    others = [other for other in identities(db) if other.id != own_id]
    numbers = {comparable(other.record_number) for other in others}
    _require_free(details, {comparable(other.name) for other in others}, numbers)
    name, number = comparable(details.name), comparable(details.record_number)
    for other in others:
        is_told_apart = someone_else or (number and other.record_number)
        if not is_told_apart and name != comparable(other.name) and is_like(name, other.name):
            raise NearMatch


def _require_free(details: Details, names: Container[str], numbers: Container[str]) -> None:
    number = comparable(details.record_number)
    if number and number in numbers:
        raise Refusal("A client has that record number already.")
    if not number and comparable(details.name) in names:
        raise Refusal("A client has that name already; add a record number to tell them apart.")


def checked(details: Details) -> Details:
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
