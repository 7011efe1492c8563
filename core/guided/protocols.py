"""The protocols, moves and criteria in assets/protocols."""

import pathlib
from functools import cached_property

from pydantic import BaseModel, ConfigDict, ValidationError

import assets
from core.domain.document import Kind
from core.domain.vocabulary import ConcernKind


class _Data(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Move(_Data):
    key: str
    title: str
    why: str
    wordings: tuple[str, ...]
    intended: dict[str, str]
    seeks: str | None = None
    needs: tuple[str, ...] = ()
    follows: tuple[str, ...] = ()
    not_after: frozenset[str] = frozenset()
    technique: str | None = None
    verbatim: bool = False
    acknowledges: bool = False
    tests: bool = False
    loosens: bool = False
    covers: str | None = None
    repeats: bool = False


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
    detours: tuple[str, ...] = ()
    leads: tuple[str, ...] = ()
    asks_again: bool = False


class Path(_Data):
    moves: tuple[str, ...]
    also: tuple[str, ...]


class Rule(_Data):
    offer: tuple[str, ...]
    when: tuple[str, ...] = ()
    unless: tuple[str, ...] = ()
    invited: bool = False
    anew: bool = False
    binding: bool = False
    second: bool = False
    leads: tuple[str, ...] = ()


class _Engine(_Data):
    closing: tuple[str, ...]
    opening: tuple[str, ...]
    worth_saying_back: tuple[str, ...]
    after_a_long_turn: tuple[str, ...]
    painful_tones: tuple[str, ...]
    offer_a_call: tuple[str, ...]
    only_listen: tuple[str, ...]
    repairs: tuple[str, ...]
    tones_on_arrival: tuple[str, ...]
    invite_a_thought: tuple[str, ...]
    choose_a_thought: tuple[str, ...]
    screening: tuple[str, ...]
    with_any_concern: tuple[str, ...]
    not_beside_a_danger: tuple[str, ...]
    heard_in_a_crisis: tuple[str, ...]
    paths: dict[ConcernKind, Path]
    replies: dict[str, str]
    intentions: dict[str, Intention]

    @cached_property
    def path_moves(self) -> set[str]:
        return {key for path in self.paths.values() for key in path.moves}


_wordings = assets.toml("protocols", "wordings.toml")
_intended = assets.toml("protocols", "intended.toml")
MOVES = {
    key: Move(key=key, wordings=_wordings[key], intended=_intended.get(key, {}), **fields)
    for key, fields in assets.toml("protocols", "moves.toml").items()
}
CRITERIA: dict[str, str] = assets.toml("protocols", "criteria.toml")


def read_protocols(folder: pathlib.Path) -> tuple[dict[str, Protocol], list[str]]:
    """The protocols by name, and what is wrong with each file that had to be left out."""
    protocols, faults = {}, []
    for file in sorted(folder.glob("*.toml")):
        try:
            protocols[file.stem] = _checked(Protocol(**assets.toml(str(file))))
        except ValidationError as error:
            first = error.errors()[0]
            faults.append(f"{file.name} is left out. {first['msg']}: {first['loc'][-1]}.")
        except ValueError as error:
            faults.append(f"{file.name} is left out. {error}.")
    return protocols, faults


def _checked(protocol: Protocol) -> Protocol:
    for stage in protocol.stages:
        moves = {*stage.moves, *stage.required}.union(*stage.schools.values())
        if unknown := (moves - MOVES.keys()) | ({stage.criterion} - CRITERIA.keys()):
            raise ValueError(f"There is no move or criterion called “{min(unknown)}”")
    return protocol


PROTOCOLS, PROTOCOL_FAULTS = read_protocols(assets.path("protocols", "staged"))
ENGINE = _Engine(**assets.toml("protocols", "engine.toml"))
ACKNOWLEDGEMENTS: dict[str, list[str]] = assets.toml("protocols", "acknowledgements.toml")
RULES = [Rule(**fields) for fields in assets.toml("protocols", "rules.toml")["rules"]]
BOUNDARIES = ("diagnosis", "medication", "dependency")
PROTESTS = ("objects", "rupture", "corrects")
REPLIES = ("answers", "agrees", *ENGINE.replies, *BOUNDARIES)
TONES = ("none", *ACKNOWLEDGEMENTS)
ASK_SUICIDE = "ask_suicide"
CHECK_THOUGHT = "check_thought"
CHECK_SHIFT, BELIEF_MEANWHILE = "check_shift", "belief_meanwhile"
LONG_TURN_WORDS = 22
