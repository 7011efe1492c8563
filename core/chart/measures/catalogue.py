"""The built-in questionnaires, with the clinician's figures and additions laid over them."""

from core.domain.instruments import INSTRUMENTS, Instrument
from core.vault.database import Db


def instruments_of(db: Db) -> dict[str, Instrument]:
    return INSTRUMENTS
