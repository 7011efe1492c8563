"""Cases as TOML files: those that ship, and those that supervisors share."""

import re
import tomllib
from functools import cache
from pathlib import Path
from typing import Any

import tomli_w
from pydantic import ValidationError

import assets
from core.domain.case import Case
from core.domain.errors import Refusal
from core.practice.cases.consistency import faults_in
from core.text import files

_MAX_MEGABYTES = 2
# The parser's memory grows with the square of a key's parts.
_PART = r"""[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+"""
_DEEP_KEY = re.compile(rf"(?:\.{_PART}){{20}}")


@cache
def shipped_cases() -> dict[str, Case]:
    found = sorted(assets.path("cases").glob("*.toml"))
    return {file.stem: Case(**assets.toml("cases", file.name)) for file in found}


def find_case(id_or_file: str) -> Case:
    if id_or_file in shipped_cases():
        return shipped_cases()[id_or_file]
    if Path(id_or_file).is_file():
        return read_case(Path(id_or_file))
    raise Refusal("There is no such case; “thoughtline cases” lists them.")


def read_case(file: Path) -> Case:
    text = files.decode(files.read_bytes(file, _MAX_MEGABYTES))
    if _DEEP_KEY.search(text):
        raise Refusal("That is not a case file: it has a key of more than 20 dotted parts.")
    try:
        fields = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise Refusal(f"That is not a case file: {error}.") from None
    except RecursionError:
        raise Refusal("That is not a case file: its lists are nested too deeply.") from None
    return consistent(case_from(fields))


def case_from(fields: dict[str, Any]) -> Case:
    try:
        return Case(**fields)
    except ValidationError as error:
        raise Refusal.of_field("case", error) from None


def consistent(case: Case) -> Case:
    if faults := faults_in(case):
        more = f" {len(faults) - 1} more to mend." if len(faults) > 1 else ""
        raise Refusal(faults[0] + more)
    return case


def case_bytes(case: Case) -> bytes:
    body = tomli_w.dumps(case.model_dump(mode="json", exclude_none=True))
    return f"# A fictional client, for practice in Thoughtline.\n{body}".encode()
