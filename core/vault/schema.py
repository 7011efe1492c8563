"""Brings a database to this version's schema."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy import Connection, Engine, func, inspect, select, table

from core.vault.errors import Damaged, TooNew, UpgradeFailed

MIGRATIONS = Path(__file__).with_name("migrations")


def known_revisions() -> list[str]:
    """Oldest first. They are read from the files' names, since alembic is slow to load."""
    return sorted(file.name.partition("_")[0] for file in MIGRATIONS.glob("versions/[0-9]*.py"))


def is_behind(engine: Engine) -> bool:
    known = known_revisions()
    with engine.connect() as connection:
        if not inspect(connection).has_table("alembic_version"):
            raise Damaged
        revision = connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalar()
    if revision is None:
        raise Damaged
    if revision not in known:
        raise TooNew
    return bool(revision != known[-1])


def migrate(engine: Engine) -> None:
    """Brings the database up to the latest schema.

    All the steps run in one transaction, which is undone if it crashes or loses a row.
    """
    from alembic import command
    from alembic.config import Config

    with engine.connect() as connection, _tables_replaceable(connection), connection.begin():
        counts, triggers = _row_counts(connection), _triggers(connection)
        config = Config(attributes={"connection": connection})
        config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
        command.upgrade(config, "head")
        # A table that was rebuilt has lost the triggers that guard it.
        for name in triggers.keys() - _triggers(connection).keys():
            connection.exec_driver_sql(triggers[name])
        remaining = _row_counts(connection)
        lost_rows = any(remaining.get(name, 0) < count for name, count in counts.items())
        if lost_rows or connection.exec_driver_sql("PRAGMA foreign_key_check").all():
            raise UpgradeFailed


@contextmanager
def unguarded(connection: Connection) -> Iterator[None]:
    """Lifts the triggers that guard signed documents. Use it inside a transaction, to erase."""
    triggers = _triggers(connection)
    for name in triggers:
        connection.exec_driver_sql(f"DROP TRIGGER {name}")
    yield
    for definition in triggers.values():
        connection.exec_driver_sql(definition)


@contextmanager
def _tables_replaceable(connection: Connection) -> Iterator[None]:
    """Lets tables be dropped and rebuilt within the block, with foreign keys switched off.

    Alembic alters a table by dropping it, which would cascade to every row that it owns. SQLite
    ignores the first of these switches inside a transaction, so they go to the driver.
    """
    driver = connection.connection.dbapi_connection
    assert driver is not None
    driver.cursor().execute("PRAGMA foreign_keys = OFF")
    driver.cursor().execute("PRAGMA legacy_alter_table = ON")
    try:
        yield
    finally:
        driver.cursor().execute("PRAGMA legacy_alter_table = OFF")
        driver.cursor().execute("PRAGMA foreign_keys = ON")


def _row_counts(connection: Connection) -> dict[str, int]:
    """The rows in each table of records. A migration may clear out forms that nothing reaches."""
    return {
        name: connection.execute(select(func.count()).select_from(table(name))).scalar_one()
        for name in {*inspect(connection).get_table_names()} - {"unsavedform"}
    }


def _triggers(connection: Connection) -> dict[str, str]:
    found = connection.exec_driver_sql("SELECT name, sql FROM sqlite_master WHERE type = 'trigger'")
    return {trigger.name: trigger.sql for trigger in found}
