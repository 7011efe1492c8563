"""What can go wrong with a vault."""

from core.domain.errors import Refusal


class WrongSecret(Refusal):
    pass


class StorageFault(Refusal):
    """The vault could not be read or written, through no fault of what was asked."""


class Damaged(StorageFault):
    """The one fault for which restoring a backup is the cure."""

    def __init__(self) -> None:
        super().__init__("The vault is damaged or incomplete; nothing has been overwritten.")


class DiskFull(StorageFault):
    def __init__(self) -> None:
        super().__init__(
            "The disk is full or failing, so that was not saved; earlier records are unchanged."
        )


class ReadOnly(StorageFault):
    def __init__(self) -> None:
        super().__init__("The vault's folder cannot be written to; nothing has been changed.")


class Missing(StorageFault):
    def __init__(self) -> None:
        super().__init__(
            "The vault's folder cannot be found; if it is on another disk, plug it in."
        )


class TooNew(Refusal):
    def __init__(self) -> None:
        super().__init__("This comes from a newer version of Thoughtline; update the app first.")


class UpgradeFailed(Refusal):
    def __init__(self) -> None:
        super().__init__("Upgrading the vault would have lost records, so it was left as it was.")


class InUse(Refusal):
    def __init__(self) -> None:
        super().__init__(
            "This vault is open in another Thoughtline window; lock or close it first."
        )


class Gone(Refusal):
    def __init__(self) -> None:
        super().__init__("That record is no longer in the vault.")
