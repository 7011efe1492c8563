"""Pairs each thought with its ratings of belief, and each feeling's first rating with its last."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from core.domain.facts import Found, Thought
from core.domain.recap import Mark, Sentence
from core.text.english.numbers import OUT_OF_TEN, number_from

# In sentences: how far a rating may be from its thought, and from the work that changed it.
NEAR, FAR = 2, 6
_OUT_OF_A_HUNDRED = re.compile(r"%|per ?cent|/100", re.IGNORECASE)


@dataclass
class Rated:
    """A thought or a feeling with its ratings. `first` and `last` number the sentences on it."""

    first: int
    last: int
    thought: Mark | None = None
    before: Mark | None = None
    after: Mark | None = None

    @property
    def words(self) -> str:
        return self.thought.text if self.thought else ""

    def values(self, sentences: Sequence[Sentence]) -> tuple[int | None, int | None]:
        """The ratings before and after, out of 100, whether they were typed so or out of 10."""
        around = " ".join(sentence.text for sentence in sentences[self.first : self.last + 1])
        typed = [number_from(mark.text) if mark else None for mark in (self.before, self.after)]
        are_small = all(value <= 10 for value in typed if value is not None)
        in_tens = are_small and (OUT_OF_TEN.search(around) or not _OUT_OF_A_HUNDRED.search(around))
        scale = 10 if in_tens else 1
        before, after = (None if value is None or value > 100 else value * scale for value in typed)
        return before, after


def thoughts_in(sentences: Sequence[Sentence]) -> Iterator[Found]:
    """Each thought with its ratings of belief. One that is rated and not named has no words."""
    for rated in beliefs_in(sentences):
        span = rated.thought.span if rated.thought else sentences[rated.first].span
        yield Found(Thought(rated.words, *rated.values(sentences)), span)


def beliefs_in(sentences: Sequence[Sentence]) -> list[Rated]:
    found: list[Rated] = []
    for number, sentence in enumerate(sentences):
        for mark in sentence.marks:
            if mark.name == "balanced" and not sentence.thoughts and _rises(sentence):
                break
            if mark in sentence.thoughts:
                _add_thought(found, mark, number)
            elif mark.name == "belief":
                _add_first_rating(found, mark, number)
            elif mark.name == "belief_after":
                _add_last_rating(found, mark, number)
    return [rated for rated in found if rated.thought or rated.before]


def distress_in(sentences: Sequence[Sentence]) -> list[Rated]:
    found: list[Rated] = []
    for number, sentence in enumerate(sentences):
        for mark in sentence.marked("distress", "distress_after"):
            add = _add_first_rating if mark.name == "distress" else _add_last_rating
            add(found, mark, number)
    return found


def _rises(sentence: Sentence) -> bool:
    """Whether the sentence's ratings of belief go up, which makes them the balanced thought's."""
    values = [number_from(mark.text) for mark in sentence.marked("belief", "belief_after")]
    return len(values) > 1 and values[-1] > values[0]


def _add_thought(found: list[Rated], mark: Mark, number: int) -> None:
    if found and found[-1].thought is None and found[-1].last == number:
        found[-1].thought = mark
        return
    # A thought that is named again, to be worked on, carries on from where it was.
    earlier = next((each for each in found if each.words.casefold() == mark.text.casefold()), None)
    if earlier:
        found.remove(earlier)
        earlier.last = number
    found.append(earlier or Rated(number, number, mark))


def _add_first_rating(found: list[Rated], mark: Mark, number: int) -> None:
    latest = found[-1] if found and not found[-1].after else None
    if latest and latest.before:
        fall = number_from(latest.before.text) - number_from(mark.text)
        if fall == 0:
            latest.last = number
            return
        # A lower number in the same breath is the rating after, whatever it was taken for.
        if fall > 0 and latest.last == number:
            latest.after = mark
            return
    elif latest and number - latest.last <= (NEAR if found[1:] else FAR):
        latest.before, latest.last = mark, number
        return
    found.append(Rated(number, number, before=mark))


def _add_last_rating(found: list[Rated], mark: Mark, number: int) -> None:
    waiting = [each for each in found if each.before and not each.after]
    just_named = [each for each in found[-1:] if number - each.last <= NEAR]
    if not (waiting or just_named):
        found.append(Rated(number, number))
    rated = (waiting or found)[-1]
    rated.after, rated.last = mark, number
