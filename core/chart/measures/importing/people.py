"""Whose each row is."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import pairwise

from core.chart.clients import Details, Identity
from core.chart.measures.importing.cells import plain, says
from core.chart.measures.importing.columns import (
    BIRTH,
    DATE,
    LEFT_OUT,
    NAME,
    NUMBER,
    is_a_full_name,
)
from core.chart.measures.importing.tables import Row, Table
from core.text.names import bare_number, is_like, is_part, is_same, parts_of, short_forms
from core.text.written_dates import Order, moment_in

_NUMBER_IN_A_NAME = re.compile(r"[\[(#]\D{0,9}\d{2,}[\])]?")


class Whose(StrEnum):
    OURS = "this client"
    ANOTHER = "someone else"
    UNSURE = "not sure"


@dataclass(frozen=True)
class Person:
    """Whoever a row names. `names` are the ways in which it does, such as a name and an email."""

    names: tuple[str, ...] = ()
    numbers: tuple[str, ...] = ()
    born: str = ""

    @property
    def label(self) -> str:
        return ", ".join(filter(None, [*self.names, *self.numbers, self.born])) or "(no name)"


NOBODY = Person()


def people_in(table: Table, meanings: dict[str, str]) -> list[Person]:
    """The person of each row."""
    people = [_named_in(row, meanings) for row in table.rows]
    if not any(person != NOBODY for person in people):
        return _filled_down([_heading_a_group(row) for row in table.rows])
    in_full = {person.numbers: person for person in people if person.names and person.numbers}
    people = [person if person.names else in_full.get(person.numbers, person) for person in people]
    named = [person for person in people if person != NOBODY]
    days = [
        row.cells[heading]
        for row in table.rows
        for heading in meanings
        if meanings[heading] == DATE
    ]
    is_from_a_form = any(":" in day.removesuffix("00:00:00") for day in days)
    # In a sheet kept by hand, a name that is written once stands for the rows under it.
    return _filled_down(people) if len({*named}) == len(named) and not is_from_a_form else people


def _filled_down(people: list[Person]) -> list[Person]:
    filled: list[Person] = []
    for person in people:
        filled.append(filled[-1] if filled and person == NOBODY else person)
    return filled


def columns_naming(table: Table, meanings: dict[str, str], name: str) -> list[str]:
    """The columns that were left out, though a cell in them gives this name."""
    unused = (h for h, meaning in meanings.items() if meaning == LEFT_OUT and not says("staff", h))
    return [
        heading
        for heading in unused
        for people in [{Person((cell,)) for cell in table.column(heading) if len(cell) < 60}]
        if any(_is_named(person, name) or _is_short_for(person, name) for person in people)
    ]


def _heading_a_group(row: Row) -> Person:
    """Whoever a row names that holds nothing else, as a report heads each client's rows."""
    cells = [cell for cell in row.cells.values() if cell]
    label, _, name = ": ".join(cells).rpartition(":")
    is_labelled = len(cells) < 3 and says("names", label) and not says("staff", label)
    return (
        person_named([name.strip()])
        if is_labelled or (len(cells) == 1 and is_a_full_name(name))
        else NOBODY
    )


def _named_in(row: Row, meanings: dict[str, str]) -> Person:
    def under(meaning: str) -> list[str]:
        cells = (row.cells[heading] for heading in meanings if meanings[heading] == meaning)
        return [cell for cell in cells if not says("nobody", cell)]

    return person_named(under(NAME), under(NUMBER), "".join(under(BIRTH)[:1]))


def person_named(names: list[str], numbers: Sequence[str] = (), born: str = "") -> Person:
    name = " ".join(dict.fromkeys(each for each in names if "@" not in each))
    numbers = [*numbers, *(each.strip("[]()#") for each in _NUMBER_IN_A_NAME.findall(name))]
    name = _NUMBER_IN_A_NAME.sub("", name).strip()
    emails = tuple(each for each in names if "@" in each)
    return Person((name,) if name else emails, tuple(numbers), born.removesuffix(" 00:00:00"))


def person_above(table: Table, known: Sequence[Identity]) -> Person:
    """Whoever the lines above a table, or its sheet, name: after a label, or as a known client."""
    parts = [part.strip() for row in table.captions for cell in row for part in cell.split(":")]
    person = NOBODY
    for label, value in pairwise(filter(None, parts)):
        is_a_label = len(plain(label).split()) <= 3 and not (
            says("staff", label) or says("not_people", label)
        )
        if is_a_label and says("numbers", label) and re.search(r"\d", value):
            person = replace(person, numbers=(value,))
        elif re.fullmatch(r"(?:client|patient|full)?(?: s)? ?(?:name|initials)?", plain(label)):
            person = replace(person, names=(value,))
    lines = [{*parts_of(text)} for text in (*parts, table.sheet)]
    titled = (each.name for each in known if any({*parts_of(each.name)} <= line for line in lines))
    return person if person != NOBODY else Person(tuple(titled)[:1])


def judged(
    people: Sequence[Person], client: Details, others: Sequence[Identity]
) -> dict[Person, Whose]:
    """Whether each person is this client. `others` are the rest of the vault's clients."""
    is_numbered = any(_has_number(person, client.record_number) for person in people)
    verdicts = {person: _judged(person, client, others, is_numbered) for person in people}
    by_name = [
        p for p in people if verdicts[p] is Whose.OURS and not _has_number(p, client.record_number)
    ]
    spellings = {"".join(parts_of(p.names[0])) for p in by_name if not _is_named(p, client.name)}
    are_namesakes = len({(p.numbers, p.born) for p in by_name}) > 1 or len(spellings) > 1
    return verdicts | dict.fromkeys(by_name if are_namesakes else (), Whose.UNSURE)


def _judged(
    person: Person, client: Details, others: Sequence[Identity], is_numbered: bool
) -> Whose:
    births = {moment.date() for order in Order if (moment := moment_in(person.born, order))}
    is_born_then = client.birth_date in births
    if births and client.birth_date and not is_born_then:
        return Whose.ANOTHER
    has_number = _has_number(person, client.record_number)
    if person.numbers and is_numbered and not has_number:
        return Whose.ANOTHER
    if not person.names:
        is_known = any(_has_number(person, other.record_number) for other in others)
        return Whose.OURS if has_number else Whose.ANOTHER if is_known else Whose.UNSURE
    is_named, is_short = _is_named(person, client.name), _is_short_for(person, client.name)
    if not (is_named or is_short):
        is_near = any(_is_near(name, client.name) for name in person.names)
        if has_number and (is_near or "@" in person.names[0]):
            return Whose.OURS
        is_known = any(_is_named(person, other.name) for other in others)
        return Whose.UNSURE if is_near and not is_known else Whose.ANOTHER
    fits = _is_named if is_named else _is_short_for
    has_another_number = any(len(number) == len(client.record_number) for number in person.numbers)
    is_in_doubt = has_another_number or any(fits(person, other.name) for other in others)
    return Whose.UNSURE if is_in_doubt and not (has_number or is_born_then) else Whose.OURS


def _has_number(person: Person, number: str) -> bool:
    return bool(bare_number(number)) and bare_number(number) in map(bare_number, person.numbers)


def _is_named(person: Person, name: str) -> bool:
    """Whether the person has this name in full, but for a middle name or initial."""
    own = parts_of(name)
    for given in map(_before_the_at, person.names):
        theirs = parts_of(given)
        has_more = len(own) > 1 and {*own} < {*theirs} and len(theirs) == len(own) + 1
        if is_same(given, name) or (has_more and min(map(len, {*theirs} - {*own})) == 1):
            return True
    return False


def _is_short_for(person: Person, name: str) -> bool:
    forms = short_forms(name)
    given = (re.sub(r"\(.*\)", "", _before_the_at(each)) for each in person.names)
    return any("".join(parts_of(each)) in forms for each in given)


def _is_near(given: str, name: str) -> bool:
    """Whether a name may be this one: misspelled, with a word more or less, or an odd address."""
    theirs = _before_the_at(given)
    is_odd = "@" in given and len({*parts_of(theirs)}) < 2
    return is_part(theirs, name) or is_like(theirs, name) or is_odd


def _before_the_at(name: str) -> str:
    return re.sub(r"\d*@.*", "", name)
