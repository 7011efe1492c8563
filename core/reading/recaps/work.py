"""The techniques that a recap shows being delivered, each with the ratings that it changed."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

import assets
from core.domain.facts import Found, Work
from core.domain.recap import Place, Sentence
from core.domain.vocabulary import BUILT_IN_TECHNIQUES
from core.reading.recaps.ratings import FAR, NEAR, Rated, beliefs_in, distress_in

_SPELLINGS: dict[str, str] = assets.toml("techniques.toml")["spellings"]
# What a belief was shifted by when the recap does not say.
_UNNAMED = "restructuring"
_UNRATED = Rated(0, 0)


class _Use(NamedTuple):
    sentence: int
    technique: str


def work_in(sentences: Sequence[Sentence], own_techniques: Mapping[str, str]) -> Iterator[Found]:
    """Each use of a technique that the recap shows, with its ratings of belief and distress.

    `own_techniques` are the names, by key, of those that the clinician has added.
    """
    uses, thoughts = _uses(sentences, own_techniques), beliefs_in(sentences)
    beliefs: dict[_Use, Rated] = {}
    for rated in (rated for rated in thoughts if rated.after):
        use = _nearest(uses, rated) or _Use(rated.last, _UNNAMED)
        # A second thought that is worked on is a second use of the same technique.
        beliefs.setdefault(use._replace(sentence=rated.last) if use in beliefs else use, rated)
    uses = list(dict.fromkeys([*beliefs, *uses]))
    feelings = {_nearest(uses, rated): rated for rated in reversed(distress_in(sentences))}
    for use in sorted(uses, key=lambda use: use.sentence):
        beside = (each for each in thoughts if each.first == use.sentence and not each.after)
        belief, feeling = beliefs.get(use) or next(beside, _UNRATED), feelings.get(use, _UNRATED)
        ratings = (*belief.values(sentences), *feeling.values(sentences))
        yield Found(Work(use.technique, belief.words, *ratings), sentences[use.sentence].span)


def _uses(sentences: Sequence[Sentence], own: Mapping[str, str]) -> list[_Use]:
    """Each technique, where it is first shown."""
    names = {key: _pattern(key, name) for key, name in {**BUILT_IN_TECHNIQUES, **own}.items()}
    first: dict[str, _Use] = {}
    for number, sentence in enumerate(sentences):
        for technique in _delivered(sentence, names, own):
            first.setdefault(technique, _Use(number, technique))
    return list(first.values())


def _pattern(key: str, name: str) -> re.Pattern[str]:
    spellings = filter(None, [re.escape(name).replace("our", "ou?r"), _SPELLINGS.get(key)])
    return re.compile(rf"\b(?:{'|'.join(spellings)})\b", re.IGNORECASE)


def _delivered(
    sentence: Sentence, names: Mapping[str, re.Pattern[str]], own: Mapping[str, str]
) -> list[str]:
    """The keys of the techniques that the sentence shows being delivered.

    The classifier says whether work was done. If the writer named it, their name stands.
    """
    is_rated = bool(sentence.marked("belief_after", "distress_after"))
    is_work = sentence.subject in (Place.DONE, Place.RESULT) or "intervention" in sentence.kinds
    if sentence.subject is Place.PLAN or not (is_work or is_rated):
        return []
    places = {key: at.start() for key, name in names.items() if (at := name.search(sentence.text))}
    named = sorted(places, key=places.__getitem__)
    leading = named[:1] if is_rated else []
    if agreed := [key for key in named if key in own or key in sentence.techniques]:
        return list(dict.fromkeys([*leading, *agreed, *sentence.techniques]))
    # A name that heads a sentence, as in "BA: values work", says what today's work was.
    is_headed = any(names[key].fullmatch(sentence.text.partition(":")[0]) for key in named)
    if named and (is_rated or is_headed or sentence.techniques):
        return named[:1]
    return list(sentence.techniques)


def _nearest(uses: Iterable[_Use], rated: Rated) -> _Use | None:
    """The work nearest before the last rating or, failing that, just after it."""

    def distance(use: _Use) -> int:
        gap = rated.last - use.sentence
        is_teaching = use.technique == "psychoeducation"
        return (gap if gap >= 0 else NEAR - 2 * gap) + (NEAR if is_teaching else 0)

    return min((use for use in uses if distance(use) <= FAR), key=distance, default=None)
