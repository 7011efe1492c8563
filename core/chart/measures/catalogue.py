"""The built-in questionnaires, with the clinician's figures and additions laid over them."""

import re
from dataclasses import asdict, dataclass, replace
from itertools import count

from sqlmodel import func, select

from core.domain.errors import Refusal, require_short
from core.domain.ids import new_id
from core.domain.instruments import INSTRUMENTS, Instrument, spelling_of
from core.vault.database import Db, fetch, value_of
from core.vault.tables import Measure, Objective, Scale

_LONGEST_NAME, _LONGEST_ABOUT, _HIGHEST_TOTAL = 40, 80, 999


@dataclass(frozen=True)
class OwnScale:
    """A scale of the clinician's own, which is kept as a whole total from 0 to `highest`."""

    name: str
    highest: int
    about: str = ""
    higher_is_better: bool = False
    cut_off: int | None = None
    reliable_change: int | None = None
    retired: bool = False


def instruments_of(db: Db) -> dict[str, Instrument]:
    """Every instrument by its key, retired or not: the built-in ones, then the clinician's."""
    rows = db.exec(select(Scale).order_by(func.lower(Scale.name)))
    return INSTRUMENTS | {row.key: instrument_from(row) for row in rows}


def offered_instruments(db: Db) -> dict[str, Instrument]:
    """The instruments that a new score can be on."""
    return {key: each for key, each in instruments_of(db).items() if not each.retired}


def instrument_from(row: Scale) -> Instrument:
    if built_in := INSTRUMENTS.get(row.key):
        return replace(built_in, cut_off=row.cut_off, reliable_change=row.reliable_change)
    return Instrument(**row.model_dump(), spelling=spelling_of(row.name))


def set_figures(db: Db, key: str, cut_off: int | None, reliable_change: int | None) -> None:
    """Sets the clinician's figures for a built-in questionnaire. None claims nothing."""
    usual = INSTRUMENTS[key]
    figures = value_of(OwnScale, usual, cut_off=cut_off, reliable_change=reliable_change)
    db.merge(Scale(key=key, **asdict(checked_scale(figures))))


def save_scale(db: Db, key: str | None, scale: OwnScale) -> str:
    """Adds a scale of the clinician's own, or changes the one with this key. Returns its key."""
    if key in INSTRUMENTS:
        raise Refusal("Only the cut-off and reliable change of a built-in scale can be changed.")
    scale = checked_scale(scale)
    if (namesake := _named(db, scale.name)) and namesake.key != key:
        raise Refusal(f"That name would be taken for {namesake.name}; give the scale another.")
    if key and (used := _highest_used(db, fetch(db, Scale, key))) > scale.highest:
        raise Refusal(
            f"A record has a score or an aim of {used} on this scale, so its highest total cannot "
            "be lower. If the scale has changed, retire it and add a new one."
        )
    return db.merge(Scale(key=key or new_id(), **asdict(scale))).key


def adopt_scale(db: Db, row: Scale) -> str:
    """The key in this vault of another vault's own scale, which is added if it is not here.

    It is here if one with its key or name runs the same way over the same range. This vault's
    figures then stand. A namesake that is scored otherwise is told apart by a number.
    """

    def is_alike(own: Instrument) -> bool:
        same_way = own.higher_is_better == row.higher_is_better
        return same_way and own.highest == row.highest and not own.items

    same_key = instruments_of(db).get(row.key)
    if same_key and is_alike(same_key):
        return row.key
    name, numbers = row.name, count(2)
    while namesake := _named(db, name):
        if is_alike(namesake):
            return namesake.key
        name = f"{row.name[: _LONGEST_NAME - 5]} ({next(numbers)})"
    key = new_id() if same_key else row.key
    db.add(Scale(key=key, **asdict(value_of(OwnScale, row, name=name))))
    return key


def checked_scale(scale: OwnScale) -> OwnScale:
    """The scale with its words tidied, or a refusal that says what cannot be right."""
    name, about = (" ".join(words.split()) for words in (scale.name, scale.about))
    require_short(name, "A scale's name", _LONGEST_NAME)
    require_short(about, "What a scale is about", _LONGEST_ABOUT)
    if sum(map(str.isalpha, name)) < 2:
        raise Refusal("Give the scale a name with at least two letters.")
    _require_within("The highest total", scale.highest, 1, _HIGHEST_TOTAL)
    # A cut-off at the healthy end would put every total in the clinical range.
    least = 0 if scale.higher_is_better else 1
    _require_within("The cut-off", scale.cut_off, least, least + scale.highest - 1)
    _require_within("Reliable change", scale.reliable_change, 1, scale.highest)
    return replace(scale, name=name, about=about)


def _require_within(what: str, figure: int | None, least: int, most: int) -> None:
    if figure is not None and not least <= figure <= most:
        raise Refusal(f"{what} must be from {least} to {most}.")


def _named(db: Db, name: str) -> Instrument | None:
    """The instrument that a recap or a sheet would take this name for."""
    return next(
        (
            each
            for each in instruments_of(db).values()
            if re.fullmatch(rf"\W*(?:{each.spelling})\W*", name, re.IGNORECASE)
            or re.fullmatch(spelling_of(name), each.name, re.IGNORECASE)
        ),
        None,
    )


def _highest_used(db: Db, scale: Scale) -> int:
    totals = select(func.max(Measure.total)).where(Measure.instrument == scale.key)
    aims = select(func.max(Objective.aim)).where(Objective.instrument == scale.key)
    return max(db.exec(totals).one() or 0, db.exec(aims).one() or 0)
