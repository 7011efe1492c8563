"""The command that adds a session to a client's record."""

from collections.abc import Sequence
from datetime import datetime
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from core.chart import recordings
from core.chart.clients import find_client
from core.chart.risks.episodes import episodes_of
from core.chart.risks.items import checks_of, screening_gaps
from core.chart.sessions.record import add_session, session_summary
from core.domain.sound import is_sound
from core.domain.turns import Turn
from core.domain.vocabulary import RiskState
from core.vault.database import Db
from desktop.cli.cast import Cast, with_cast
from desktop.cli.catching_up import catch_up
from desktop.cli.inputs import DATE
from desktop.cli.output import emit, tell
from desktop.cli.sound_import import import_sound
from desktop.cli.vault_access import (
    ClientName,
    Folder,
    PassphraseFile,
    RecordingAgreed,
    opened,
)

app = typer.Typer()


class ContactKind(StrEnum):
    PHONE = "phone"
    MESSAGE = "message"
    CONSULTATION = "consultation"


@app.command("import")
@with_cast
def import_session(
    cast: Cast,
    file: Path,
    client: ClientName,
    day: Annotated[datetime, DATE],
    contact: Annotated[ContactKind | None, typer.Option(help="If it is not a session.")] = None,
    again: Annotated[
        bool, typer.Option("--again", help="Even if the text is saved already.")
    ] = False,
    recording: RecordingAgreed = False,
    folder: Folder = None,
    passphrase_file: PassphraseFile = None,
) -> None:
    """Add a session from a transcript, recap or sound file, and screen it if the client agreed."""
    written = None if is_sound(file) else cast.known_reading(file)
    with opened(folder, passphrase_file) as vault:
        client_id = vault.run(find_client, client)
        if recording:
            vault.run(recordings.note_consent, client_id)

        def save(db: Db, turns: Sequence[Turn]) -> str:
            return add_session(db, client_id, day.date(), turns, kind=contact or "", again=again)

        if written:
            reading, session_id = written, vault.run(save, written.whole)
        else:
            reading, session_id = import_sound(vault, client_id, day.date(), file, cast, save)
        catch_up(vault, client_id)
        risks = vault.run(episodes_of, client_id)
        session = vault.run(session_summary, session_id)
        if gap := vault.run(screening_gaps, [client_id])[client_id]:
            tell(f"{gap}.")
        emit(
            {
                "session": session_id,
                "title": session.title,
                "turns": len(reading.turns),
                "left_out": reading.left_out,
                "coverage": session.coverage,
                "suggested": session.to_review,
                "open_risks": [risk.kind for risk in risks if risk.state is RiskState.OPEN],
                "checks": [check.kind for check in vault.run(checks_of, client_id)],
            }
        )
