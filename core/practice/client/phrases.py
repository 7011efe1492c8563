"""The lines that all simulated clients share, from assets/practice/phrases.toml."""

from collections.abc import Sequence

import assets

_ASSET = assets.toml("practice", "phrases.toml")
STYLES: dict[str, str] = {style: lines["about"] for style, lines in _ASSET["styles"].items()}
STUCK: dict[str, list[str]] = _ASSET["stuck"]


def lines_for(style: str, name: str) -> list[str]:
    lines: list[str] = _ASSET["styles"][style].get(name, _ASSET["shared"].get(name, []))
    return lines


def freshest(lines: Sequence[str], said: str, start: int) -> str:
    """The least used line, counting round from `start`."""
    turned = [*lines[start % len(lines) :], *lines[: start % len(lines)]]
    return min(turned, key=lambda line: said.count(line[:24]))
