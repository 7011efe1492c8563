"""Column types that the tables share."""

from functools import cached_property
from typing import Any

from pydantic import TypeAdapter
from sqlalchemy import Dialect, Text, TypeDecorator
from sqlmodel import Field


class Json(TypeDecorator[Any]):
    """An immutable value, stored as JSON and validated when it is read."""

    impl = Text
    cache_ok = True

    def __init__(self, kind: Any) -> None:
        super().__init__()
        self.kind = kind

    @cached_property
    def adapter(self) -> TypeAdapter[Any]:
        """Built when it is first used, since a command uses few of the columns."""
        return TypeAdapter(self.kind)

    def process_bind_param(self, value: Any, dialect: Dialect) -> str | None:
        return None if value is None else self.adapter.dump_json(value).decode()

    def process_result_value(self, value: str | None, dialect: Dialect) -> Any:
        return None if value is None else self.adapter.validate_json(value)


def as_json(kind: Any, **options: Any) -> Any:
    return Field(sa_type=Json(kind), **options)


def part_of(table: str, **options: Any) -> Any:
    """A foreign key to `table`, by which a row is deleted with its owner."""
    return Field(foreign_key=f"{table}.id", ondelete="CASCADE", index=True, **options)
