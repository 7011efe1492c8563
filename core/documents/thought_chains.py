"""Each thought in a course's recaps, with its own situation, the work on it, and the result."""

from collections.abc import Iterator, Mapping, Sequence

from core.chart.facts.describing import ratings, thought_words
from core.documents.written import Written
from core.domain.document import Entry
from core.domain.facts import Found, Thought, Work
from core.domain.recap import Place, Sentence
from core.domain.turns import Span
from core.domain.vocabulary import BUILT_IN_TECHNIQUES
from core.reading.recaps.ratings import thoughts_in
from core.reading.recaps.work import work_in
from core.text.english.trim import quoted

# In sentences: how far before a thought its situation may be, and how far after it the result.
_BEFORE, _AFTER = 2, 4


def thought_chains(
    recaps: Sequence[Written], names: Mapping[str, str] = BUILT_IN_TECHNIQUES
) -> Iterator[Entry]:
    """An entry for each thought in the recaps, followed by entries for its details.

    `names` are the techniques', by key. A thought comes again only with more to tell.
    """
    own = {key: name for key, name in names.items() if key not in BUILT_IN_TECHNIQUES}
    seen = set()
    for written in recaps:
        work = list(work_in(written.sentences, own))
        for found in thoughts_in(written.sentences):
            thought = written.standing(found)
            if not isinstance(thought, Thought) or not thought.words:
                continue
            head = written.entry(thought_words(thought), found.span, "thought")
            details = [
                written.entry(text, span, head.key, text, under=head.key)
                for text, span in _details(written, found, work, names)
            ]
            if details or thought.words.casefold() not in seen:
                yield from (head, *details)
            seen.add(thought.words.casefold())


def _details(
    written: Written, thought: Found, work: Sequence[Found], names: Mapping[str, str]
) -> Iterator[tuple[str, Span]]:
    sentences = written.sentences
    yield from ((f"Situation: {t}", span) for t, span in situation_of(sentences, thought.span))
    assert isinstance(thought.fact, Thought)
    for found in work:
        done = written.standing(found)
        if not isinstance(done, Work) or done.thought != thought.fact.words:
            continue
        number = _number_of(sentences, found.span)
        if not written.counts(found):
            yield f"Work: {sentences[number].text}", found.span
        else:
            yield f"Work: {names[done.technique]}", found.span
            if result := ratings(done):
                yield f"Result: {result}", _with_its_result(sentences, number, found.span)
        yield from _balanced(sentences, number)


def _number_of(sentences: Sequence[Sentence], span: Span) -> int:
    return next(number for number, sentence in enumerate(sentences) if sentence.span.overlaps(span))


def situation_of(sentences: Sequence[Sentence], thought: Span) -> Iterator[tuple[str, Span]]:
    """The situation of a thought, if its sentence or one just before gives one.

    It looks back no further than the thought before, whose situation is its own.
    """
    if not any(sentence.span.overlaps(thought) for sentence in sentences):
        return
    number = _number_of(sentences, thought)
    for sentence in reversed(sentences[max(number - _BEFORE, 0) : number + 1]):
        is_own = sentence is sentences[number]
        if not is_own and (sentence.marked("thought") or sentence.subject is Place.RISK):
            return
        if marks := [mark for mark in sentence.marked("situation") if " " in mark.text]:
            yield marks[0].text, marks[0].span
            return
        if not is_own and "situation" in sentence.kinds:
            yield sentence.text, sentence.span
            return


def _following(sentences: Sequence[Sentence], number: int) -> Iterator[Sentence]:
    yield sentences[number]
    for sentence in sentences[number + 1 : number + 1 + _AFTER]:
        if sentence.marked("thought") and not sentence.marked("belief_after", "balanced"):
            return
        yield sentence


def _balanced(sentences: Sequence[Sentence], number: int) -> Iterator[tuple[str, Span]]:
    marks = [mark for each in _following(sentences, number) for mark in each.marked("balanced")]
    return ((f"Balanced thought: {quoted(mark.text)}", mark.span) for mark in marks[:1])


def _with_its_result(sentences: Sequence[Sentence], number: int, span: Span) -> Span:
    rated = (each for each in _following(sentences, number) if each.marked("belief_after"))
    return next((each.span for each in rated), span)
