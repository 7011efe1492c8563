"""The slow work behind the unlock screen. The database's libraries load here, off the UI thread."""

from dataclasses import dataclass
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING

from core.vault.location import Location

if TYPE_CHECKING:
    from core.vault.vault import Vault


@dataclass(frozen=True)
class Opened:
    """A vault that has just been opened, and what the workspace is to do first.

    A recovery key that was used is passed on, so that a new passphrase can be set at once.
    """

    vault: "Vault"
    recovery_key: str = ""
    wants_models: bool = False


def unlock(location: Location, secret: str) -> Opened:
    from core.vault.vault import Vault

    vault = Vault.open(location, secret)
    return Opened(vault, secret if vault.recovered else "")


def create(
    location: Location, passphrase: str, recovery_key: str, *, samples: bool, models: bool
) -> Opened:
    from core.vault.vault import Vault
    from core.workflows.samples import add_samples

    vault = Vault.create(location, passphrase, recovery_key)
    if samples:
        vault.run(add_samples, date.today())
    return Opened(vault, wants_models=models)


def restore(file: Path, location: Location, secret: str) -> Opened:
    from core.vault import backups

    backups.restore(file, location, secret)
    return unlock(location, secret)
