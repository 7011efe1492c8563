"""What the next turn is for. Safety is decided before any policy is asked."""

import random
import typing

from core.guided.protocols import ENGINE, MOVES
from core.guided.working_memory import Working

_PAINFUL = ("emotion", "core", "impact", "roots", "onset")
_SHAMING = ("ashamed", "embarrassed", "guilty")
# In these stages the client's own thread is worth a turn.
_OPEN_ENDED = ("exploration", "therapy")
_FOLLOWING_ON = ("clarify", "support", "catharsis")


class Policy(typing.Protocol):
    def __call__(self, working: Working) -> str:
        """The next turn's intention, one of those in assets/protocols/engine.toml."""


def by_rule(working: Working) -> str:
    heard, known = working.last_heard, working.facts
    told, feeling = working.told.keys(), known.get("feeling", "")
    just_named = bool(feeling) and feeling in working.so_far[-1].text.lower() if told else False
    if heard.reply == "agrees" and heard.after == "explanation":
        return "clarify"
    if just_named and feeling in _SHAMING:
        return "normalise"
    if working.current.agent in _OPEN_ENDED:
        return next((key for key in _FOLLOWING_ON if told & _inviting(key)), "focus")
    if just_named and told & {*_PAINFUL}:
        return "support"
    if working.current.agent == "questioning" and "thought" in told and "emotion" not in known:
        return "feelings"
    return "focus"


def always(intention: str) -> Policy:
    return lambda working: intention


def at_random(seed: object) -> Policy:
    """Chance, as a yardstick. The same seed and turn always give the same intention."""
    intentions = list(ENGINE.intentions)
    return lambda working: random.Random(f"{seed}/{len(working.spoken)}").choice(intentions)


def _inviting(intention: str) -> set[str]:
    """The kinds of statement that invite one of the intention's detours."""
    return {kind for key in ENGINE.intentions[intention].detours for kind in MOVES[key].follows}
