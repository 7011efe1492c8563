"""A vault that is too large to be checked whole as it opens."""

from contextlib import closing

from core.vault import pages
from core.vault.tables import UnsavedForm
from core.vault.vault import Vault
from tests.support.records import PASSPHRASE

_STRETCH = pages.PAGES_A_STRETCH * pages.PAGE_BYTES


def enlarge(location):
    filler = UnsavedForm(key="filler", values={"text": "x" * 3 * _STRETCH})
    with closing(Vault.open(location, PASSPHRASE)) as vault:
        vault.run(lambda db: db.add(filler))


def damage_late_page(location):
    """Flips a bit of the filler, which no screen reads."""
    data = bytearray(location.database.read_bytes())
    data[2 * _STRETCH + 100] ^= 1
    location.database.write_bytes(data)
