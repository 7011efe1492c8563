"""The files that each stored format was frozen with. They are never made again."""

import json
import shutil
from datetime import date
from pathlib import Path

from sqlmodel import SQLModel

from core.chart.clients import find_client
from core.chart.memory_units import statements_of
from core.documents.course import course_of
from core.vault.columns import Json
from core.vault.database import connected
from core.vault.location import Location
from tests.support.decrypted import key_of

_FOLDER = Path(__file__).parents[1] / "core" / "vault" / "frozen"
FROZEN = {int(each.name): each for each in sorted(_FOLDER.glob("[0-9]*"))}


def thawed(number, folder):
    """A copy of a format's vault, since opening one changes it."""
    return Location(shutil.copytree(FROZEN[number] / "vault", folder / "vault"))


def require_whole(vault):
    """Every format has this client."""
    vault.verify()
    client_id = vault.run(find_client, "FROZEN-1")
    course = vault.run(course_of, client_id, date.today())
    (note,) = (document for document in course.documents if document.addenda)
    assert course.client.name == "Zoë Li (fictional)"
    assert [target.type for target in course.patterns.targets] == ["labeling"]
    assert [[item.kind for item in risk.items] for risk in course.risks] == [["suicide", "suicide"]]
    assert (note.signature.name, note.addenda[0].text) == ("A. Clinician", "Phoned the doctor.")
    assert vault.run(statements_of, client_id)


def stored_in(location):
    """The rows of each table as they lie in the database, which is not upgraded."""
    with connected(location.database, key_of(location)) as engine, engine.connect() as connection:
        tables = connection.exec_driver_sql("SELECT name FROM sqlite_master WHERE type = 'table'")
        return {
            name: [*map(dict, connection.exec_driver_sql(f'SELECT * FROM "{name}"').mappings())]
            for name in SQLModel.metadata.tables.keys() & tables.scalars()
        }


def unpacked(tables, *, through_the_shapes=False):
    """The same rows with their JSON parsed: as it is, or as today's shapes would store it again."""

    def value_of(table, name, stored):
        column = SQLModel.metadata.tables[table].columns.get(name)
        if stored is None or column is None or not isinstance(column.type, Json):
            return stored
        shape = column.type.adapter
        again = shape.dump_json(shape.validate_json(stored)) if through_the_shapes else stored
        return json.loads(again)

    return {
        table: [{name: value_of(table, name, row[name]) for name in row} for row in rows]
        for table, rows in tables.items()
    }


def lost(old, new, place=""):
    """The places, such as "client.name", of the values that are gone or changed. More may come."""
    if isinstance(old, dict) and isinstance(new, dict):
        return {
            each
            for key in old
            for each in lost(old[key], new.get(key), f"{place}.{key}".lstrip("."))
        }
    if isinstance(old, list) and isinstance(new, list) and len(old) <= len(new):
        return {each for pair in zip(old, new, strict=False) for each in lost(*pair, place)}
    return set() if old == new else {place}
