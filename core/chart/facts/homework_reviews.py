"""Matches what a recap says about the last homework with the tasks that were set."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import assets
from core.chart.homework import HomeworkView
from core.domain.facts import Found, TaskReview
from core.text.english.shorthand import spelled_out
from core.text.english.stemming import stems
from core.text.english.words import keywords

_ASSET = assets.toml("english", "tasks.toml")
_IDLE = frozenset(_ASSET["idle"].split())
_SAME = {root: line for line in _ASSET["same"] for root in stems(line.split())}


def matched(reviews: Sequence[Found], tasks: Sequence[HomeworkView]) -> Iterator[Found]:
    """The reviews, each tied to the task that it is about, and at most one for each task.

    If none names any of the tasks, a bare one such as "HW not done" covers them all.
    """
    said = [(found, found.fact) for found in reviews if isinstance(found.fact, TaskReview)]
    subjects = [_subject(review.result) for _, review in said]
    likeness = {
        (place, number): len(shared) + len(shared) / len(own)
        for place, task in enumerate(tasks)
        for number, subject in enumerate(subjects)
        if (shared := (own := _subject(task.set.task)) & subject)
    }
    chosen: dict[int, int] = {}
    for place, number in sorted(likeness, key=lambda pair: -likeness[pair]):
        if place not in chosen and number not in chosen.values():
            chosen[place] = number
    bare = [number for number, subject in enumerate(subjects) if not subject]
    # "HW done: swam twice" is a heading for what follows it, and says nothing of the other tasks.
    for_the_rest = bare[0] if bare and not chosen else None
    for place, task in enumerate(tasks):
        if (number_ := chosen.get(place, for_the_rest)) is not None:
            found, review = said[number_]
            yield Found(replace(review, homework_id=task.id, task=task.set.task), found.span)


def _subject(words: str) -> set[str]:
    named = (word for word in keywords(spelled_out(words)) if word not in _IDLE and word.isalpha())
    return {_SAME.get(root, root) for root in stems(named)}
