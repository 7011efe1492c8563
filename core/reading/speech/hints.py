"""The spellings that the speech model is given before it listens."""

import re

import assets

_WORDS = assets.toml("speech.toml")
# A hint has room for only so many. A dose is never hinted, or an old one might be heard again.
_MOST_NAMES = 16


def hint_for(*known: str, dictated: bool) -> str:
    """The usual terms, and the names of people and medicines in what is `known` of the client."""
    names = dict.fromkeys(re.findall(r"[^\W\d_][^\W\d_'’-]{2,}", " ".join(known)))
    usual: str = _WORDS["dictation" if dictated else "conversation"]
    listed = ", ".join(name.capitalize() for name in [*names][:_MOST_NAMES])
    return f"{usual} {listed}." if listed else usual
