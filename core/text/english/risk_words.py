"""Looks words up in the risk lexicon, assets/english/risk.toml."""

import re
from collections.abc import Iterable
from itertools import chain

import assets

_LEXICON = assets.toml("english", "risk.toml")
_KINDS, _ANY_KIND = _LEXICON["kinds"], _LEXICON["any_kind"]


def _any_of(*lists: Iterable[str]) -> re.Pattern[str]:
    return re.compile("|".join(chain(*lists)) or "(?!)", re.IGNORECASE)


def _entries(kinds: Iterable[str], *lists: str) -> list[str]:
    return [entry for kind in kinds for name in lists for entry in _KINDS[kind].get(name, ())]


_SIGNS = _any_of(_entries(["suicide"], "signs"))
_MEANS = _any_of(_entries(["suicide"], "means"))
_ASKED = {kind: _any_of(_entries([kind], "asked")) for kind in _KINDS}
_NAMES_SUICIDE = _any_of(_entries(["suicide"], "named"))
_NAMES_RISK = _any_of(_entries(_KINDS, "named"), _ANY_KIND["noted"])
_INQUIRY = _any_of(_entries(_KINDS, "asked", "named"), _ANY_KIND["inquiry"])
_HINTS = _any_of(_ANY_KIND["hints"])
_WORSE = _any_of(rf"\b(?:{entry})\b" for entry in _ANY_KIND["worse"])
_DRINK, _A_LOT = (_any_of(_LEXICON["drinking"][part]) for part in ("drink", "a_lot"))
_DANGER_SIGNS = {name: _any_of(entries) for name, entries in _LEXICON["danger_signs"].items()}


def asks_plainly(kind: str, question: str) -> bool:
    return _ASKED[kind].search(question) is not None


def names_suicide(words: str) -> bool:
    """Whether the words are about suicide itself, and not self-harm or life in general."""
    return _NAMES_SUICIDE.search(words) is not None


def names_risk(words: str) -> bool:
    return _NAMES_RISK.search(words) is not None


def may_touch_on_risk(words: str) -> bool:
    """A wide net, for words that are to go to the client or their doctor unasked."""
    nets = (_NAMES_RISK, _SIGNS, _HINTS, *_DANGER_SIGNS.values())
    return any(net.search(words) for net in nets)


def names_means(words: str) -> bool:
    return _MEANS.search(words) is not None


def may_ask_about_risk(question: str) -> bool:
    return _INQUIRY.search(question) is not None


def shows_preparation(words: str) -> bool:
    return _SIGNS.search(words) is not None


def tells_of_heavy_drinking(words: str, earlier: str) -> bool:
    """The drink may have been named earlier, and only the amount now."""
    return bool(_DRINK.search(f"{earlier} {words}") and _A_LOT.search(words))


def sounds_worse(words: str) -> bool:
    return _WORSE.search(words) is not None


def danger_signs(words: str) -> list[str]:
    return [name for name, pattern in _DANGER_SIGNS.items() if pattern.search(words)]
