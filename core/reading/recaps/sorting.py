"""Sorts every sentence of a session's recap. Nothing is selected, and nothing reworded."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise

from core.domain.recap import Mark, Place, Sentence
from core.domain.turns import Span, Turn
from core.domain.vocabulary import Role
from core.reading.recaps import run_ons
from core.reading.recaps.clauses import clauses_of
from core.reading.recaps.flow import in_their_order
from core.reading.recaps.marks import Marked, marks_in
from core.reading.recaps.placing import placed
from core.reading.recaps.scores import plain_marks
from core.reading.recaps.surroundings import in_their_surroundings
from core.reading.recaps.verdicts import Verdict, kinds_in, verdicts_on
from core.text.recaps.legible import legible, tidied
from core.text.recaps.pieces import Piece, pieces_of
from models.values import Classifier

_LIKELY = 0.5
_LEAST_ENGLISH = 0.2
_WORDS_OF_PROSE = 10


def sort_recaps(turns: Sequence[Turn], classifier: Classifier | None) -> list[Sentence]:
    """The sentences of every recap among the turns, each with its place, kinds and marks.

    With no classifier, labels alone decide, and only plainly written scores are marked.
    """
    return [
        sentence
        for index, turn in enumerate(turns)
        if turn.role is Role.RECAP
        for sentence in _Recap(turns, index).sentences(classifier)
    ]


def left_out(turns: Sequence[Turn], sentences: Sequence[Sentence]) -> list[str]:
    """Words of a recap that are in no sentence, which can only be a heading over nothing."""
    found = []
    for index, turn in enumerate(turns):
        if turn.role is Role.RECAP:
            letters = list(legible(turn.text))
            for span in (s.span for s in sentences if s.span.turn == index):
                letters[span.start : span.end] = "\n" * (span.end - span.start)
            found += [line.strip() for line in re.findall(r".*[^\W_].*", "".join(letters))]
    return found


class _Recap:
    def __init__(self, turns: Sequence[Turn], index: int) -> None:
        self._turns, self._index = turns, index
        self._text = legible(turns[index].text)

    def sentences(self, classifier: Classifier | None) -> list[Sentence]:
        pieces = pieces_of(self._text)
        if classifier is not None and pieces:
            read = list(self._read(pieces, classifier))
            # Shorthand alone can pass for any language, so the recap is judged as a whole.
            english = sum(piece.end - piece.start for piece, verdict in read if verdict.english)
            if english >= _LEAST_ENGLISH * sum(piece.end - piece.start for piece in pieces):
                sentences = [
                    self._sentence(*each, odds)
                    for each, odds in zip(read, self._odds(read), strict=True)
                ]
                clauses = clauses_of(
                    self._text, [piece for piece, _ in read], sentences, classifier
                )
                return [
                    replace(s, clauses=self._marks(c))
                    for s, c in zip(sentences, clauses, strict=True)
                ]
        return [self._by_label(piece) for piece in pieces]

    def _read(
        self, pieces: Sequence[Piece], classifier: Classifier
    ) -> Iterator[tuple[Piece, Verdict]]:
        """Each piece with the classifier's verdict on it.

        A run-on is cut, and its parts are then read again, each alone.
        """

        def verdicts(some: Sequence[Piece]) -> dict[Piece, Verdict]:
            stretches = [(piece.start, piece.end) for piece in some]
            return dict(zip(some, verdicts_on(self._text, stretches, classifier), strict=True))

        known, parts = verdicts(pieces), []
        for piece in pieces:
            runs_on = run_ons.may_run_on(self._text, piece)
            parts += run_ons.parts_of(self._text, piece, known[piece]) if runs_on else [piece]
        known |= verdicts([part for part in parts if part not in known])
        return ((part, known[part]) for part in parts)

    def _odds(self, read: Sequence[tuple[Piece, Verdict]]) -> Sequence[Mapping[str, float]]:
        """Each piece's odds for each kind, weighed by the pieces around it.

        Only unlabelled prose is read in its order: shorthand is jotted in any.
        """
        odds = in_their_surroundings([kinds_in(verdict) for _, verdict in read])
        pieces = [piece for piece, _ in read]
        is_prose = len(self._text.split()) >= _WORDS_OF_PROSE * len(read)
        if not is_prose or any(piece.label or piece.section for piece in pieces):
            return odds
        gaps = (self._text[before.end : piece.start] for before, piece in pairwise(pieces))
        return in_their_order(odds, [True, *("\n" in gap for gap in gaps)])

    def _by_label(self, piece: Piece) -> Sentence:
        marks = plain_marks(self._text, piece.words, piece.end)
        place, _ = placed(piece, {})
        if marks and not (piece.label or piece.section):
            place = Place.OBSERVED
        return Sentence(
            self._span(piece.start, piece.end), self._words(piece), place, marks=self._marks(marks)
        )

    def _sentence(self, piece: Piece, verdict: Verdict, odds: Mapping[str, float]) -> Sentence:
        labels = verdict.labels
        place, kinds = placed(piece, odds)
        kind, plain = next(iter(kinds)), plain_marks(self._text, piece.words, piece.end)
        also = {each: round(p, 3) for each, p in labels["also"].items() if p >= _LIKELY}
        return Sentence(
            self._span(piece.start, piece.end),
            self._words(piece),
            place,
            kinds | {each: p for each, p in also.items() if each != kind},
            self._marks(marks_in(self._text, piece.words, piece.end, verdict.tokens, plain)),
            _likeliest_first(labels["delivered"], _LIKELY),
            labelled=piece.label is not None,
        )

    def _span(self, start: int, end: int) -> Span:
        return Span.cut(self._turns, self._index, start, end)

    def _words(self, piece: Piece) -> str:
        return tidied(self._text[piece.words : piece.end])

    def _marks(self, found: Sequence[Marked]) -> tuple[Mark, ...]:
        return tuple(
            Mark(name, self._span(start, end), tidied(self._text[start:end]), odds)
            for name, start, end, odds in found
        )


def _likeliest_first(odds: Mapping[str, float], least: float) -> tuple[str, ...]:
    return tuple(sorted((key for key in odds if odds[key] >= least), key=lambda key: -odds[key]))
