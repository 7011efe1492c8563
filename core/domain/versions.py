"""Numbers the versions of a stored shape, and brings older JSON up to date as it is read."""

from collections.abc import Callable
from typing import Any

from pydantic import GetCoreSchemaHandler
from pydantic_core import core_schema

Upgrade = Callable[[Any], Any]


class Versioned:
    """Annotates a type that is stored as JSON, with an upgrade from each of its earlier versions.

    Version 1 is stored bare, and any later one as {"version": n, "value": …}.
    """

    def __init__(self, *upgrades: Upgrade) -> None:
        self._upgrades = upgrades
        self.number = len(upgrades) + 1

    def __get_pydantic_core_schema__(
        self, source: Any, handler: GetCoreSchemaHandler
    ) -> core_schema.CoreSchema:
        schema = handler(source)
        if not self._upgrades:
            return schema
        return core_schema.no_info_before_validator_function(
            self._read,
            schema,
            serialization=core_schema.wrap_serializer_function_ser_schema(
                lambda value, dump: {"version": self.number, "value": dump(value)}, schema=schema
            ),
        )

    def _read(self, stored: Any) -> Any:
        number, value = 1, stored
        if isinstance(stored, dict) and stored.keys() == {"version", "value"}:
            number, value = stored["version"], stored["value"]
        if not 1 <= number <= self.number:
            raise ValueError(f"version {number} is not known")
        for upgrade in self._upgrades[number - 1 :]:
            value = upgrade(value)
        return value
