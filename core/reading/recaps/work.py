"""Pairs each thought with its ratings, and each technique with the thought that it was used on."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import assets
from core.domain.facts import Found, Thought, Work
from core.domain.recap import Mark, Place, Sentence
from core.text.numbers import number_from
from core.vocabulary import BUILT_IN_TECHNIQUES

_SPELLINGS: dict[str, str] = assets.toml("techniques.toml")["spellings"]
# What a belief was shifted by when the recap does not say.
_UNNAMED = "restructuring"
_OUT_OF_TEN = re.compile(r"(?:/| out of )(?:10|ten)\b", re.IGNORECASE)
_OUT_OF_A_HUNDRED = re.compile(r"%|per ?cent|/100", re.IGNORECASE)
# In sentences: how far a rating may be from its thought, and from the work that changed it.
_NEAR, _FAR = 2, 6


@dataclass
class _Rated:
    """A thought or a feeling with its ratings. The numbers are those of sentences."""

    first: int
    last: int
    thought: Mark | None = None
    before: Mark | None = None
    after: Mark | None = None


def thoughts_in(sentences: Sequence[Sentence]) -> Iterator[Found]:
    for rated in _rated(sentences, "belief"):
        mark = rated.thought or rated.before or rated.after
        assert mark is not None
        words = rated.thought.text if rated.thought else ""
        span = mark.span if rated.thought else sentences[rated.first].span
        yield Found(Thought(words, *_values(rated, sentences)), span)


def work_in(sentences: Sequence[Sentence], own_techniques: Mapping[str, str]) -> Iterator[Found]:
    """`own_techniques` are the names, by key, of those that the clinician has added."""
    named = {
        key: _pattern(key, name) for key, name in {**BUILT_IN_TECHNIQUES, **own_techniques}.items()
    }
    done: dict[str, int] = {}
    for number, sentence in enumerate(sentences):
        for technique in _delivered(sentence, named, own_techniques):
            done.setdefault(technique, number)
    uses = [(number, technique) for technique, number in done.items()]
    thoughts = _rated(sentences, "belief")
    beliefs: dict[tuple[int, str], _Rated] = {}
    for rated in (rated for rated in thoughts if rated.after):
        # A second thought that is worked on is a second use of the same technique.
        nearest = _nearest(uses, rated)
        use = (
            nearest
            if nearest and nearest not in beliefs
            else (rated.last, nearest[1] if nearest else _UNNAMED)
        )
        beliefs.setdefault(use, rated)
    uses = sorted(dict.fromkeys([*uses, *beliefs]), key=lambda use: use[0])
    feelings = {
        _nearest([*beliefs, *uses], rated): rated
        for rated in reversed(_rated(sentences, "distress"))
    }
    for use in uses:
        number, technique = use
        beside = (each for each in thoughts if each.first == number and not each.after)
        belief = beliefs.get(use) or next(beside, None)
        words = belief.thought.text if belief and belief.thought else ""
        ratings = (*_values(belief, sentences), *_values(feelings.get(use), sentences))
        yield Found(Work(technique, words, *ratings), sentences[number].span)


def _pattern(key: str, name: str) -> re.Pattern[str]:
    spellings = filter(None, [re.escape(name).replace("our", "ou?r"), _SPELLINGS.get(key)])
    return re.compile(rf"\b(?:{'|'.join(spellings)})\b", re.IGNORECASE)


def _delivered(
    sentence: Sentence, named: Mapping[str, re.Pattern[str]], own: Mapping[str, str]
) -> list[str]:
    """The classifier says whether work was done. If the writer named it, their name stands."""
    is_rated = bool(sentence.marked("belief_after", "distress_after"))
    is_work = sentence.subject in (Place.DONE, Place.RESULT) or "intervention" in sentence.kinds
    if sentence.subject is Place.PLAN or not (is_work or is_rated):
        return []
    places = {
        key: found.start() for key, name in named.items() if (found := name.search(sentence.text))
    }
    by_name = [
        key
        for key in sorted(places, key=places.__getitem__)
        if key in own or sentence.techniques or is_rated
    ]
    agreed = [key for key in by_name if key in own or key in sentence.techniques]
    others = [key for key in sentence.techniques if key not in agreed]
    return [*agreed, *others] if agreed else by_name[:1] or others


def _nearest(uses: Sequence[tuple[int, str]], rated: _Rated) -> tuple[int, str] | None:
    """The work nearest before the last rating or, failing that, just after it."""

    def distance(use: tuple[int, str]) -> float:
        gap = rated.last - use[0]
        is_teaching = use[1] == "psychoeducation"
        return (gap if gap >= 0 else _NEAR - 2 * gap) + (_NEAR if is_teaching else 0)

    return min((use for use in uses if distance(use) <= _FAR), key=distance, default=None)


def _rated(sentences: Sequence[Sentence], name: str) -> list[_Rated]:
    """`name` is "belief", whose ratings belong to thoughts, or "distress"."""
    found: list[_Rated] = []
    names = (name, f"{name}_after", *(["thought"] if name == "belief" else []))
    for number, sentence in enumerate(sentences):
        for mark in sentence.marked(*names):
            if mark.name == "thought":
                if mark in sentence.thoughts:
                    _add_thought(found, mark, number)
            elif mark.name == name:
                _add_rating(found, mark, number)
            else:
                _add_second_rating(found, mark, number)
    return found


def _add_thought(found: list[_Rated], mark: Mark, number: int) -> None:
    if found and found[-1].thought is None and found[-1].last == number:
        found[-1].thought = mark
        return
    # A thought that is named again, to be worked on, carries on from where it was.
    same = (
        each
        for each in found
        if each.thought and each.thought.text.casefold() == mark.text.casefold()
    )
    if earlier := next(same, None):
        found.remove(earlier)
        earlier.last = number
    found.append(earlier or _Rated(number, number, mark))


def _add_rating(found: list[_Rated], mark: Mark, number: int) -> None:
    latest, reach = found[-1] if found else None, _NEAR if found[1:] else _FAR
    if latest and not latest.after and latest.before and latest.before.text == mark.text:
        latest.last = number
    elif (
        latest
        and latest.before
        and not latest.after
        and latest.last == number
        and _falls(latest.before, mark)
    ):
        latest.after = mark
    elif latest and not (latest.before or latest.after) and number - latest.last <= reach:
        latest.before, latest.last = mark, number
    else:
        found.append(_Rated(number, number, before=mark))


def _falls(first: Mark, second: Mark) -> bool:
    return number_from(second.text) < number_from(first.text)


def _add_second_rating(found: list[_Rated], mark: Mark, number: int) -> None:
    waiting = [each for each in found if each.before and not each.after]
    if not waiting and found and (number - found[-1].last <= _NEAR):
        waiting = found[-1:]
    if not waiting:
        found.append(_Rated(number, number))
    rated = (waiting or found)[-1]
    rated.after, rated.last = mark, number


def _values(rated: _Rated | None, sentences: Sequence[Sentence]) -> tuple[int | None, int | None]:
    """Out of 100, whether they were typed so or out of 10."""
    if rated is None:
        return None, None
    marks = (rated.before, rated.after)
    around = " ".join(sentence.text for sentence in sentences[rated.first : rated.last + 1])
    values = [number_from(mark.text) if mark else None for mark in marks]
    small = all(value <= 10 for value in values if value is not None)
    in_tens = small and (_OUT_OF_TEN.search(around) or not _OUT_OF_A_HUNDRED.search(around))
    before, after = (
        None if value is None or value > 100 else value * (10 if in_tens else 1) for value in values
    )
    return before, after
