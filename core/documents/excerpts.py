"""Cuts the few sentences around a statement that the wording model needs to write its line."""

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby, islice, takewhile, zip_longest

from core.domain.turns import Span, Turn
from core.domain.vocabulary import Role
from core.text.english.sentences import sentences
from core.text.english.words import is_backchannel

_SPEECH_WORDS, _QUESTION_WORDS, _REPLY_WORDS = 60, 45, 30
_SHORT_ANSWER_WORDS, _SCALE_WORDS = 12, 80
_FURTHEST_SENTENCE = 3
_OTHER = {Role.CLIENT: Role.THERAPIST, Role.THERAPIST: Role.CLIENT}


def excerpt_around(
    seed: Span, turns: Sequence[Turn], may_read: Callable[[Span], bool], *, with_reply: bool
) -> list[Span]:
    """The seed with the speaker's sentences on either side, as one span for each turn.

    A client's answer comes with its question. `with_reply` adds what the client said next.
    """
    role = turns[seed.turn].role
    assert role is not None
    before, after = (list(islice(_outward(seed, turns, step), 12)) for step in (-1, 1))

    def run_of(speaker: Role, spans: Sequence[Span]) -> list[Span]:
        heard = (s for s in spans if turns[s.turn].role is speaker or not is_backchannel(s.quote))
        run = takewhile(lambda s: turns[s.turn].role is speaker and may_read(s), heard)
        return list(islice(run, _FURTHEST_SENTENCE))

    room = _SPEECH_WORDS - _length([seed])
    earlier, later = run_of(role, before), run_of(role, after)
    nearest = [span for pair in zip_longest(later, earlier) for span in pair if span]
    own = _within(room, nearest)
    chosen = [seed, *own]
    if role is Role.CLIENT:
        rest = [span for span in before if span not in own and not is_backchannel(span.quote)]
        asking = run_of(_OTHER[role], rest)
        if _length(chosen) < _SHORT_ANSWER_WORDS:
            # "A six." says nothing without the scale, which takes a few sentences to set out.
            chosen += _within(_SCALE_WORDS, asking)
        elif with_reply or (asking and asking[0].quote.endswith("?")):
            chosen += _within(_QUESTION_WORDS, asking[: 2 if with_reply else 1])
    elif with_reply:
        rest = [span for span in after if span not in own]
        chosen += _within(_REPLY_WORDS, run_of(_OTHER[role], rest))
    chosen.sort(key=lambda span: (span.turn, span.start))
    grouped = ([*spans] for _, spans in groupby(chosen, key=lambda span: span.turn))
    return [Span.cut(turns, each[0].turn, each[0].start, each[-1].end) for each in grouped]


def _outward(seed: Span, turns: Sequence[Turn], step: int) -> Iterator[Span]:
    """The sentences after the seed or, with a step of -1, those before it, the nearest first."""
    for index in range(seed.turn, len(turns) if step > 0 else -1, step):
        start, end = 0, len(turns[index].text)
        if index == seed.turn:
            start, end = (seed.end, end) if step > 0 else (start, seed.start)
        for first, last in sentences(turns[index].text[start:end])[::step]:
            yield Span.cut(turns, index, start + first, start + last)


def _within(words: int, spans: Sequence[Span]) -> list[Span]:
    return [span for count, span in enumerate(spans, 1) if _length(spans[:count]) <= words]


def _length(spans: Sequence[Span]) -> int:
    return sum(len(span.quote.split()) for span in spans)
