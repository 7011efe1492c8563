"""Finds a case's memories: by type, then by keyword, then by cosine."""

from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass

from core.domain.case import Case, Event, Memory, Person
from core.text.english.stemming import stems
from core.text.english.words import keywords, words_of
from models.values import Embedder

TOP = 3
# These occur in almost any question, and point to no event.
_EVERYDAY = frozenset(
    """time times day days week feeling feelings happened happen happening mind moment life
    people person talk remember bit today lately recently last first back""".split()
)


@dataclass(frozen=True)
class Match:
    memory: Memory
    closeness: float


def retrieve(
    events: Iterable[Event], kinds: Sequence[str], words: str, embedder: Embedder
) -> list[Match]:
    """The few memories of these events and kinds that are closest to the words, locked or not.

    Beliefs are not memories, so none can come up.
    """
    memories = [Memory(event, kind) for event in events for kind in kinds]
    scores = closeness(words, [f"{m.event.title}. {m.text}" for m in memories], embedder)
    matches = sorted(map(Match, memories, scores), key=lambda match: -match.closeness)
    return matches[:TOP]


def closeness(words: str, texts: Sequence[str], embedder: Embedder) -> list[float]:
    vectors = embedder.embed([words, *texts])
    return [float(score) for score in vectors[1:] @ vectors[0]]


def nearest(words: str, texts: Sequence[str], count: int, embedder: Embedder) -> list[str]:
    """So many of the texts, the closest to the words first."""
    scores = dict(zip(texts, closeness(words, texts, embedder), strict=True))
    return sorted(scores, key=scores.__getitem__, reverse=True)[:count]


def key_stems(text: str) -> set[str]:
    return {*stems(word for word in keywords(text) if word not in _EVERYDAY)}


def events_named(case: Case, words: str) -> list[Event]:
    wanted, people = key_stems(words), {person.name for person in people_named(case, words)}
    return [
        event
        for event in case.events
        if wanted & key_stems(" ".join(event.keywords)) or people & {*event.people}
    ]


def people_named(case: Case, words: str) -> list[Person]:
    """The case's people whom the words mention, in the order in which they come up."""
    spoken = f" {' '.join(words_of(words))} "

    def place(person: Person) -> int:
        found = (spoken.find(f" {' '.join(words_of(n))} ") for n in (person.name, *person.called))
        return min((index for index in found if index >= 0), default=-1)

    return sorted((person for person in case.people if place(person) >= 0), key=place)


def untold(event: Event, kinds: Sequence[str], revealed: Container[str]) -> list[Memory]:
    return [m for kind in kinds if (m := Memory(event, kind)).id not in revealed]
