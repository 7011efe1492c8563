"""The slow work behind the unlock screen. The database's libraries load here, off the UI thread."""

from dataclasses import dataclass, replace
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING

from core.vault.location import Location

if TYPE_CHECKING:
    from core.vault.vault import Vault

_READ_ONLY = (
    "The vault's folder cannot be written to. You can read, export and back up, but not save."
)


@dataclass(frozen=True)
class Opened:
    """A vault that has just been opened, and what the workspace is to do first.

    A recovery key that was used is passed on, so that a new passphrase can be set at once.
    """

    vault: "Vault"
    recovery_key: str = ""
    needs_new_secrets: bool = False
    wants_models: bool = False
    sample_to_show: str = ""
    remarks: tuple[str, ...] = ()


def unlock(location: Location, secret: str) -> Opened:
    from core.vault import audit
    from core.vault.vault import Vault

    vault = Vault.open(location, secret)
    location.remember()
    if vault.read_only:
        return Opened(vault, remarks=(_READ_ONLY,))
    is_exposed = vault.run(audit.old_secret_still_opens)
    return Opened(vault, secret if vault.recovered else "", needs_new_secrets=is_exposed)


def create(
    location: Location,
    passphrase: str,
    recovery_key: str,
    backup_folder: str,
    *,
    samples: bool,
    models: bool,
) -> Opened:
    from core.vault import settings
    from core.vault.vault import Vault
    from core.workflows.caseload import caseload
    from core.workflows.sample_readings import add_read_samples

    vault = Vault.create(location, passphrase, recovery_key)
    location.remember()
    vault.run(settings.change, backup_folder=backup_folder)
    if not samples:
        return Opened(vault, wants_models=models)
    vault.run(add_read_samples, date.today())
    first = vault.run(caseload, date.today()).rows[0]
    return Opened(vault, wants_models=models, sample_to_show=first.id)


def restore(file: Path, location: Location, secret: str) -> Opened:
    from core.vault import restoring

    restored = restoring.restore(file, location, secret)
    return replace(unlock(location, secret), remarks=tuple(restored.remarks))
