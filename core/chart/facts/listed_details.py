"""The lists in a client's details that a recap can bring up to date.

They are free text, so only an entry that is plainly the one in question is ever touched.
"""

import re

from core.domain.facts import Medicine
from core.reading.recaps.medicines import DOSE

_SEPARATOR = "; "
_OPENS_AN_ENTRY = r"(?:^|(?<=[;,./+&\n])|(?<= and ))[ \t]*"


def entry_for(medicine: Medicine, medication: str) -> str:
    """The medicine's name and dose as the list has them; empty if it is not an entry there."""
    entry = rf"{re.escape(medicine.name)}\b(?:,? ?{DOSE}| stopped)?"
    found = re.search(rf"{_OPENS_AN_ENTRY}({entry})(?![^()]*\))", medication, re.IGNORECASE)
    return found[1] if found else ""


def medicine_line(medicine: Medicine) -> str:
    name = medicine.name[:1].upper() + medicine.name[1:]
    return f"{name} stopped" if medicine.stopped else f"{name} {medicine.dose}".strip()


def with_medicine(medication: str, medicine: Medicine) -> str:
    line = medicine_line(medicine)
    if not (old := entry_for(medicine, medication)):
        return with_entry(medication, line)
    start = re.search(rf"{_OPENS_AN_ENTRY}(?={re.escape(old)}(?![^()]*\)))", medication)
    assert start is not None
    return medication[: start.end()] + line + medication[start.end() + len(old) :]


def without_medicine(medication: str, medicine: Medicine, earlier: str) -> str:
    """Puts back what the medicine's entry said earlier, unless it has changed again since."""
    line = medicine_line(medicine)
    if entry_for(medicine, medication) != line:
        return medication
    if not earlier:
        return without_entry(medication, line)
    entry = re.compile(rf"({_OPENS_AN_ENTRY}){re.escape(line)}")
    return entry.sub(lambda found: found[1] + earlier, medication, count=1)


def with_entry(text: str, entry: str) -> str:
    return _SEPARATOR.join(filter(None, [text.strip(), entry]))


def without_entry(text: str, entry: str) -> str:
    return _SEPARATOR.join(each for each in text.split(_SEPARATOR) if each != entry)
