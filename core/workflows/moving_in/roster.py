"""The clients whom a row or a note may be about, found quickly by name or number."""

from collections import defaultdict
from collections.abc import Mapping

from sqlmodel import col, select

from core.chart.clients import Details, details_of
from core.chart.diary.next_appointment import next_appointments
from core.text.names import bare_number, is_like, is_part, is_same, parts_of, short_forms
from core.vault.database import Db
from core.vault.tables import Client


def real_clients(db: Db) -> dict[str, Details]:
    """Every real client's details, by id and in order of name."""
    clients = db.exec(select(Client).where(~col(Client.simulated)).order_by(Client.name)).all()
    booked = next_appointments(db, [client.id for client in clients])
    return {client.id: details_of(client, booked.get(client.id)) for client in clients}


class Roster:
    """Each search gives keys of `clients`."""

    def __init__(self, clients: Mapping[str, Details]) -> None:
        self.clients: dict[str, Details] = {}
        self._by_number: dict[str, list[str]] = defaultdict(list)
        self._by_spelling: dict[str, list[str]] = defaultdict(list)
        self._by_short_form: dict[str, list[str]] = defaultdict(list)
        for key, details in clients.items():
            self.put(key, details)

    def put(self, key: str, details: Details) -> None:
        """Adds a client, or takes the fuller details of one who is here."""
        before, self.clients[key] = self.clients.get(key), details
        if (number := bare_number(details.record_number)) and not (before and before.record_number):
            self._by_number[number].append(key)
        if before is None:
            for spelling in _spellings(details.name):
                self._by_spelling[spelling].append(key)
            for form in short_forms(details.name):
                self._by_short_form[form].append(key)

    def numbered(self, number: str) -> list[str]:
        return self._by_number.get(bare_number(number), [])

    def named(self, name: str) -> list[str]:
        return [key for key in self._sharing_a_word(name) if is_same(name, self.clients[key].name)]

    def near(self, name: str) -> list[str]:
        """Those whose name this may be: misspelled, or with a word more or less."""
        return [
            key
            for key in self._sharing_a_word(name)
            if is_like(name, self.clients[key].name) or is_part(name, self.clients[key].name)
        ]

    def shortened_to(self, name: str) -> list[str]:
        return self._by_short_form.get("".join(parts_of(name)), [])

    def label(self, key: str) -> str:
        client = self.clients[key]
        return f"{client.name} ({client.record_number})" if client.record_number else client.name

    def _sharing_a_word(self, name: str) -> list[str]:
        found = (key for each in _spellings(name) for key in self._by_spelling.get(each, ()))
        return list(dict.fromkeys(found))


def _spellings(name: str) -> list[str]:
    """What any like name must share with this one: a word, all its letters or, alone, its first."""
    words = parts_of(name)
    return [*words, "".join(words), *(word[0] + "…" for word in words if not words[1:])]
