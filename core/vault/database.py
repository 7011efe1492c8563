"""One SQLCipher connection, and plain messages for the ways in which storage fails."""

import errno
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import fields
from pathlib import Path
from typing import Any, TypeVar

import sqlcipher3
import sqlmodel
from sqlalchemy import Engine, StaticPool, create_engine, event
from sqlalchemy.exc import DBAPIError

from core.vault.errors import Damaged, DiskFull, Gone, Missing, ReadOnly, StorageFault

# Every use case takes one of these first, and runs inside its transaction.
Db = sqlmodel.Session
T = TypeVar("T")

_PRAGMAS = (
    "cipher_log_level = NONE",
    "foreign_keys = ON",
    "secure_delete = ON",
    "temp_store = MEMORY",
    "synchronous = EXTRA",
    # On macOS, a plain sync leaves the data in the disk's cache.
    "fullfsync = ON",
    "cache_size = -32000",
)
# By SQLite's primary result code.
_FAULTS: dict[int, type[DiskFull | ReadOnly | Damaged]] = {
    8: ReadOnly,
    10: DiskFull,
    11: Damaged,
    13: DiskFull,
    14: ReadOnly,
    26: Damaged,
}


def connect(file: Path, key: bytes) -> Engine:
    def open_connection() -> Any:
        if not file.is_file():
            raise Missing  # SQLite would make an empty one.
        connection = sqlcipher3.connect(str(file), isolation_level=None, check_same_thread=False)
        connection.execute(f"PRAGMA {_PRAGMAS[0]}")
        connection.execute(f"PRAGMA key = \"x'{key.hex()}'\"")
        for pragma in _PRAGMAS[1:]:
            connection.execute(f"PRAGMA {pragma}")
        return connection

    engine = create_engine(
        "sqlite://",
        module=sqlcipher3.dbapi2,
        creator=open_connection,
        poolclass=StaticPool,
        hide_parameters=True,
    )
    # Left to the driver, a change of schema would survive a rollback.
    event.listen(engine, "begin", lambda connection: connection.exec_driver_sql("BEGIN"))
    return engine


@contextmanager
def connected(file: Path, key: bytes) -> Iterator[Engine]:
    engine = connect(file, key)
    try:
        with storage_faults():
            yield engine
    finally:
        engine.dispose()


def change_key(file: Path, key: bytes, new_key: bytes) -> None:
    """Encrypts every page again. Do it to a copy, since the header must change with it."""
    with connected(file, key) as engine, closing(engine.raw_connection()) as connection:
        connection.cursor().execute(f"PRAGMA rekey = \"x'{new_key.hex()}'\"")


def require_readable(engine: Engine) -> None:
    """Reads the list of tables. A first read also rolls back whatever a crash left half written."""
    with engine.connect() as connection:
        if not connection.exec_driver_sql("SELECT count(*) FROM sqlite_master").scalar():
            raise Damaged


def require_intact(engine: Engine, *, thoroughly: bool = False) -> None:
    """Check every page's signature and, if asked, the structure that the pages make up."""
    require_readable(engine)
    with engine.connect() as connection:
        run = connection.exec_driver_sql
        if run("PRAGMA cipher_integrity_check").cursor.fetchall():
            raise Damaged
        if thoroughly and (
            run("PRAGMA integrity_check").scalar() != "ok" or run("PRAGMA foreign_key_check").all()
        ):
            raise Damaged


@contextmanager
def storage_faults() -> Iterator[None]:
    try:
        yield
    except (DBAPIError, sqlcipher3.Error, OSError) as error:
        if fault := _fault(error.orig if isinstance(error, DBAPIError) else error):
            raise fault from None
        raise


def _fault(error: BaseException | None) -> StorageFault | None:
    if isinstance(error, OSError):
        if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EIO):
            return DiskFull()
        return ReadOnly() if error.errno in (errno.EACCES, errno.EPERM, errno.EROFS) else None
    kind = _FAULTS.get(getattr(error, "sqlite_errorcode", 0) & 0xFF)
    return kind() if kind else None


def fetch(db: Db, table: type[T], row_id: str) -> T:
    if (row := db.get(table, row_id)) is None:
        raise Gone
    return row


def value_of(kind: type[T], row: object, **others: object) -> T:
    """A plain value, with the fields that are not given copied from the row."""
    names = (field.name for field in fields(kind) if field.name not in others)  # type: ignore[arg-type]
    return kind(**{name: getattr(row, name) for name in names}, **others)
