"""A scale on which higher is better, and a short way to give a client some totals."""

from core.chart.measures.catalogue import OwnScale, instruments_of
from core.chart.measures.trends import add_sittings, trends_of
from core.domain.instruments import INSTRUMENTS, Instrument, from_total, spelling_of
from tests.support.records import days_ago

RSES = OwnScale("RSES", 30, "self-esteem", higher_is_better=True, cut_off=14, reliable_change=5)


def with_own(**names):
    """The built-in instruments, and one out of 30 for each of these keys and names."""
    own = {key: Instrument(key, name, spelling_of(name), 30, "") for key, name in names.items()}
    return INSTRUMENTS | own


def add_totals(vault, client_id, key, *totals, days_apart=21):
    """Adds the totals, of which the last is today's, and returns their trend."""
    among = vault.run(instruments_of)
    sittings = [
        from_total(key, days_ago(days_apart * place), total, 0, among)
        for place, total in enumerate(reversed(totals))
    ]
    vault.run(add_sittings, client_id, sittings)
    return next(t for t in vault.run(trends_of, [client_id])[client_id] if t.instrument.key == key)
