"""The outcomes as files, for the window and the command line alike."""

from datetime import date
from functools import partial

from core.vault import settings
from core.vault.database import Db
from core.workflows.outcomes.overview import Outcomes, outcomes
from core.workflows.outcomes.scope import EVERYONE, Scope
from core.workflows.outcomes.sheet import outcomes_csv
from desktop.shared.export_file import Export, Printable
from reports.outcomes import outcomes_pdf

_SUBJECT = "outcomes"


def printable(db: Db, scope: Scope = EVERYONE, *, named: bool = False) -> Printable:
    """The PDF. It has no client's row unless it is `named`."""
    shown = outcomes(db, scope, most=None if named else 0)
    make = partial(outcomes_pdf, shown, settings.load(db))
    return Printable(make, f"{_SUBJECT}-{date.today()}.pdf", _SUBJECT, _clients_in(shown))


def spreadsheet(db: Db, scope: Scope = EVERYONE, *, named: bool = False) -> Export:
    shown = outcomes(db, scope)
    data = outcomes_csv(shown, named=named)
    return Export(data, f"{_SUBJECT}-{date.today()}.csv", _SUBJECT, _clients_in(shown))


def _clients_in(shown: Outcomes) -> list[str]:
    return sorted({row.client_id for row in shown.rows})
