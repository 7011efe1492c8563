"""Takes apart a sentence that packs several facts of a case, as an intake's often do."""

import re
from collections.abc import Sequence
from itertools import groupby, pairwise

from core.domain.recap import CASE_KINDS, Sentence
from core.reading.recaps.marks import Marked
from core.reading.recaps.verdicts import verdicts_on
from core.text.english.sentences import Range
from core.text.recaps.pieces import Piece
from models.values import Classifier

_BREAK = re.compile(
    r"[,;] +(?![^()]*\))| +[-–] +|(?<=\w) +(?=(?:but|referred|presents|presenting|c/o)\b)"
)
# How much the sentence's own kinds are favoured for a clause of it.
_PULL = 8
_FAIRLY_LIKELY = 0.25


def clauses_of(
    text: str, pieces: Sequence[Piece], sentences: Sequence[Sentence], classifier: Classifier
) -> list[list[Marked]]:
    """For each sentence, the kind and place of each clause; none if it is all of one kind."""
    cut = [
        _cut(text, piece) if _is_packed(s) else []
        for piece, s in zip(pieces, sentences, strict=True)
    ]
    verdicts = iter(verdicts_on(text, [clause for each in cut for clause in each], classifier))
    found = []
    for clauses, sentence in zip(cut, sentences, strict=True):
        kinds = [_kind(next(verdicts).labels["kind"], sentence) for _ in clauses]
        runs = [
            (kind, [clause for _, clause in run])
            for kind, run in groupby(zip(kinds, clauses, strict=True), lambda pair: pair[0])
        ]
        found.append(
            [Marked(kind, run[0][0], run[-1][1]) for kind, run in runs] if runs[1:] else []
        )
    return found


def _is_packed(sentence: Sentence) -> bool:
    likely = [kind for kind in CASE_KINDS if sentence.kinds.get(kind, 0) >= _FAIRLY_LIKELY]
    return sentence.kind in likely and len(likely) > 1


def _cut(text: str, piece: Piece) -> list[Range]:
    breaks = [
        edge for found in _BREAK.finditer(text, piece.words, piece.end) for edge in found.span()
    ]
    clauses = list(pairwise([piece.words, *breaks, piece.end]))[::2]
    clauses = [(start, end) for start, end in clauses if text[start:end].strip()]
    return clauses if clauses[1:] else []


def _kind(odds: dict[str, float], sentence: Sentence) -> str:
    return max(CASE_KINDS, key=lambda kind: odds[kind] * (_PULL if kind in sentence.kinds else 1))
