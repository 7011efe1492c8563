"""What an import needs from the vault, and what it leaves there."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace

from core.chart.clients import Details, Identity, client_view, identities
from core.chart.measures.importing.understanding import Choices, ScoreFile, Understanding
from core.chart.measures.trends import add_sittings
from core.domain.ids import key_of
from core.domain.instruments import Sitting
from core.text.names import comparable
from core.vault import settings
from core.vault.database import Db

_LAYOUTS = "score layout"


@dataclass(frozen=True)
class Import:
    """A file on its way to a client's record, with the columns last chosen for its layout."""

    file: ScoreFile
    client: Details
    others: list[Identity]
    remembered: dict[str, str]

    def understood(self, choices: Choices) -> Understanding:
        chosen = replace(choices, columns={**self.remembered, **choices.columns})
        return Understanding(self.file, self.client, self.others, chosen)


def begin_import(db: Db, client_id: str, file: ScoreFile) -> Import:
    chosen = json.loads(settings.notes(db, _LAYOUTS).get(file.layout, "{}"))
    # A column may have been chosen for a scale that has since been retired.
    remembered = {
        h: meaning
        for h in file.headings
        if (meaning := chosen.get(_key(h))) in file.possible_meanings
    }
    others = [each for each in identities(db) if each.id != client_id]
    return Import(file, client_view(db, client_id).details, others, remembered)


def finish_import(
    db: Db,
    client_id: str,
    understood: Understanding,
    sittings: Sequence[Sitting],
    *,
    correcting: bool,
) -> int:
    """Saves the scores, and remembers the user's choice of columns. Returns how many were new."""
    if chosen := {_key(heading): each for heading, each in understood.choices.columns.items()}:
        settings.note(db, _LAYOUTS, understood.file.layout, json.dumps(chosen))
    return add_sittings(db, client_id, sittings, correcting=correcting)


def _key(heading: str) -> str:
    # A heading may hold a client's name, which must not outlast their erasure.
    return key_of(comparable(heading))
