"""The medicines that a recap says the client takes, or has stopped."""

import re
from collections.abc import Sequence
from itertools import takewhile

import assets
from core.domain.facts import Found, Medicine
from core.domain.recap import Mark, Place, Sentence

_ASSET = assets.toml("recaps.toml")["medicines"]
_NOT_A_NAME = frozenset(_ASSET["not_a_name"].split())
DOSE = f"(?:{_ASSET['dose']}){_ASSET['how_often']}"
_DOSE = re.compile(rf"{DOSE}|(?<= )\d+(?:\.\d+)?$", re.IGNORECASE)
_WORD = re.compile(r"[A-Za-z]\d+\b|[^\W\d_]+(?:['’-][^\W\d_]+)*|\S")
_LONGEST_NAME_WORDS = 3


def medicines_in(sentences: Sequence[Sentence]) -> list[Found]:
    """Each medicine that the recap names, with the last word on it.

    Tablets that are named as a means of harm are no prescription, and are left out.
    """
    latest: dict[str, Found] = {}
    for sentence in sentences:
        for mark in sentence.marked("med", "stopped") if sentence.subject is not Place.RISK else ():
            medicine = _medicine(mark)
            key = medicine.name.casefold()
            if len(key) > 2 and (medicine.dose or medicine.stopped or key not in latest):
                latest[key] = Found(medicine, sentence.span)
    return list(latest.values())


def _medicine(mark: Mark) -> Medicine:
    words = _WORD.findall(mark.text)[:_LONGEST_NAME_WORDS]
    name = " ".join(takewhile(lambda w: w[0].isalpha() and w.lower() not in _NOT_A_NAME, words))
    if mark.name == "stopped":
        return Medicine(name, stopped=True)
    return Medicine(name, "".join(_DOSE.findall(mark.text)[-1:]))
