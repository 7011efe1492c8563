"""The reading that the window does in the background, done at once for a command."""

from contextlib import closing

from core.domain.errors import plain_message
from core.tasks.toolkit import LocalToolkit
from core.vault.vault import Vault
from core.workflows.backlog import read_backlog, read_doubts_again, shorten_bridge
from desktop.cli.output import showing_progress, tell
from models.errors import ModelError


def catch_up(vault: Vault, *client_ids: str, bridge: bool = True) -> None:
    """Has the models read each client's unread sessions and shorten the brief's bridge.

    Records and PDFs work without the models, so their failure is only reported.
    """
    if vault.read_only:
        return
    with closing(LocalToolkit()) as toolkit, showing_progress() as progress:
        try:
            for client_id in client_ids:
                read_backlog(vault, toolkit, progress, client_id)
                read_doubts_again(vault, toolkit, progress, client_id)
                if bridge:
                    shorten_bridge(vault, toolkit, client_id)
        except ModelError as error:
            tell(plain_message(error))
