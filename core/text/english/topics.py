"""The topics by which a client's memory is filtered."""

import re

import assets

_TOPICS = {
    topic: re.compile(r"\b(?:" + "|".join(stems.replace("$", r"\b").split()) + ")", re.IGNORECASE)
    for topic, stems in assets.toml("topics.toml").items()
}


def topics_of(text: str) -> tuple[str, ...]:
    return tuple(topic for topic, stems in _TOPICS.items() if stems.search(text))
