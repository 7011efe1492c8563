"""What the next turn is for. Safety is decided before any policy is asked."""

import typing

from core.guided.working_memory import Working

_PAINFUL = ("emotion", "core", "impact", "roots", "onset")


class Policy(typing.Protocol):
    def __call__(self, working: Working) -> str:
        """The next turn's intention, one of those in assets/protocols/engine.toml."""


def by_rule(working: Working) -> str:
    heard, known = working.last_heard, working.facts
    told, feeling = working.told.keys(), known.get("feeling", "")
    just_named = bool(feeling) and feeling in working.so_far[-1].text.lower() if told else False
    if heard.reply == "agrees" and heard.after == "explanation":
        return "clarify"
    if just_named and feeling in ("ashamed", "embarrassed", "guilty"):
        return "normalise"
    if just_named and told & {*_PAINFUL}:
        return "support" if "thought" in known else "catharsis"
    if "thought" in told and "emotion" not in known:
        return "feelings"
    return "cognitions" if told & {"situation", "emotion"} and "thought" not in known else "focus"
