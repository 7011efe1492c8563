"""A recap classifier that knows the sentences it was told of, and a few rules for the rest."""

import re

from core.domain.recap import MARKS, PLACE_OF_KIND
from core.domain.vocabulary import BUILT_IN_TECHNIQUES, RISK_KINDS
from core.reading.recaps.run_ons import BEGINS
from models.values import Evidence, Scores
from training.recipes.recaps import Line

_KINDS = {
    "for homework": "homework",
    "lives? with|works? as": "background",
    "sleep|presents with": "problem",
    "useless|always fail|hates me": "thought",
    "denies": "denial",
}


class ScriptedSorter:
    def __init__(self):
        self.seen, self.known = [], {}

    def taught(self, recap):
        """Takes lines in the format of the training examples, and gives the text as typed."""
        lines = [
            Line(tuple(labels.split()), text.strip())
            for labels, _, text in (line.partition("|") for line in recap.strip().splitlines())
        ]
        self.known |= {line.text: line for line in lines}
        return "\n".join(line.text for line in lines)

    def classify(self, passages):
        self.seen += passages
        return [self._score(passage.text) for passage in passages]

    def _score(self, text):
        kinds = (kind for words, kind in _KINDS.items() if re.search(words, text, re.I))
        line = self.known.get(text) or Line((next(kinds, "situation"),), text)
        main = next(label for label in line.labels if label in PLACE_OF_KIND)
        heads = {"also": PLACE_OF_KIND, "delivered": BUILT_IN_TECHNIQUES, "risk": RISK_KINDS}
        labels = {
            "kind": {kind: 0.99 if kind == main else 0.0002 for kind in PLACE_OF_KIND},
            **{h: {key: float(key in line.labels) for key in keys} for h, keys in heads.items()},
        }
        tokens = [token.span() for token in re.finditer(r"[^\W\d]+|\d+|\S", text)]
        marks = line.marks | {BEGINS: [m.span(1) for m in re.finditer(r" (Then)\b", text)]}
        evidence = {
            name: [
                Evidence(start, end, float(any(a <= start < b for a, b in marks[name])))
                for start, end in tokens
            ]
            for name in (*MARKS, BEGINS)
        }
        return Scores("¿" not in text, labels, evidence)
