"""The protocols, moves and criteria in assets/protocols."""

from pydantic import BaseModel, ConfigDict

import assets
from core.domain.document import Kind


class _Data(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Move(_Data):
    key: str
    title: str
    why: str
    wordings: tuple[str, ...]
    seeks: str | None = None
    needs: tuple[str, ...] = ()
    follows: tuple[str, ...] = ()
    technique: str | None = None
    verbatim: bool = False


class Stage(_Data):
    """One stage of a protocol, with its goal, its agent and its moves.

    It is complete when its required moves are settled and a reply has met its criterion.
    """

    key: str
    title: str
    goal: str
    agent: str
    criterion: str
    cap: int
    moves: tuple[str, ...] = ()
    required: tuple[str, ...] = ()
    schools: dict[str, tuple[str, ...]] = {}
    reads: tuple[Kind, ...] = ()
    produces: Kind | None = None


class Protocol(_Data):
    title: str
    stages: tuple[Stage, ...]
    is_first_session: bool = False


class Intention(_Data):
    title: str
    move: str
    leads: tuple[str, ...] = ()
    asks_again: bool = False


class _Engine(_Data):
    responsive: tuple[str, ...]
    closing: tuple[str, ...]
    opening: tuple[str, ...]
    any_time: tuple[str, ...]
    on_a_thought: tuple[str, ...]
    replies: dict[str, str]
    intentions: dict[str, Intention]


_wordings = assets.toml("protocols", "wordings.toml")
MOVES = {
    key: Move(key=key, wordings=_wordings[key], **fields)
    for key, fields in assets.toml("protocols", "moves.toml").items()
}
PROTOCOLS = {
    file.stem: Protocol(**assets.toml("protocols", "staged", file.name))
    for file in sorted(assets.path("protocols", "staged").glob("*.toml"))
}
CRITERIA: dict[str, str] = assets.toml("protocols", "criteria.toml")
ENGINE = _Engine(**assets.toml("protocols", "engine.toml"))
BOUNDARIES = ("diagnosis", "medication", "dependency")
REPLIES = ("answers", "agrees", *ENGINE.replies, *BOUNDARIES)
ASK_SUICIDE = "ask_suicide"
