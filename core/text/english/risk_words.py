"""The risk lexicon."""

import re

_WORSE = re.compile(
    r"\b(?:worse|stronger|louder|deeper|harder|more|new|first time|never .{0,20}before|again"
    r"|started|plan\w*|decided|going to|gonna|will|ready|tonight|today|tomorrow|now|bought|saved"
    r"|saving|note|(?:tell|telling|told) me to|can['’]t (?:stop|resist|control|cope)"
    r"|kill\w*|tried|weapon|knife|gun)\b",
    re.IGNORECASE,
)
_SUICIDE = re.compile(
    r"suicid|kill\w* yourself|(?:end|tak)\w* (?:your (?:own )?life|it all|things)"
    r"|\b(?:dead|die|dying)\b|worth living|not (?:be|being|wake|waking) (?:here|alive|around|up)",
    re.IGNORECASE,
)
_OTHER_RISK_WORDS = re.compile(
    r"self.?harm|(?:harm|hurt|cut|kill)\w* (?:your|her|him|them)sel|\b(?:SI|SH|DSH)\b|ideation"
    r"|end\w* (?:her|his|their) life|risk (?:asked|assess|screen|review)",
    re.IGNORECASE,
)


def names_suicide(question: str) -> bool:
    """A question about self-harm, or about life in general, is not one about suicide."""
    return _SUICIDE.search(question) is not None


def names_risk(words: str) -> bool:
    return names_suicide(words) or _OTHER_RISK_WORDS.search(words) is not None


def sounds_worse(words: str) -> bool:
    return _WORSE.search(words) is not None
