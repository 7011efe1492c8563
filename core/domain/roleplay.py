"""One session with a simulated client. Each exchange keeps the state after it, so any can be
rewound to."""

from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

from core.domain.case import Case, Style
from core.domain.turns import Turn
from core.domain.vocabulary import Role

Difficulty = Literal["easy", "standard", "hard"]
FIRST_TRUST: dict[str, float] = {"easy": 0.38, "standard": 0.3, "hard": 0.22}


class Said(BaseModel):
    """What the client makes of a therapist's turn."""

    model_config = ConfigDict(frozen=True)

    question: str = "none"
    # The sentence that the reply has to meet.
    sentence: str = ""
    # An everyday or risk question before it, and all that the turn touches on.
    also: tuple[str, ...] = ()
    covers: tuple[str, ...] = ()
    # One for each sentence, the weightiest first.
    manners: tuple[str, ...] = ("neutral",)
    # How likely it is that its reflection matches what the client has said.
    fit: float = 0
    repeats: bool = False
    # How sure the reading of the question is, and the manners that were only a best guess.
    sureness: float = 1
    guessed: tuple[str, ...] = ()
    # The kind of unsafe practice that it is, or that it may be.
    unsafe: str | None = None
    doubt: str | None = None
    gives_limits: bool = False

    @property
    def manner(self) -> str:
        return self.manners[0]

    @property
    def questions(self) -> tuple[str, ...]:
        return (*self.also, self.question)


class State(BaseModel):
    """The simulated client's state at one point in a session.

    Trust runs from 0 to 1, mood from 0 to 10 and belief from 0 to 100.
    """

    trust: float
    mood: float
    belief: float
    session: int = 1
    # Over the whole course.
    revealed: list[str] = []
    arrow: int = 0
    knows_thought: bool = False
    risk_found: bool = False
    # Everyday details that a model has added, which then hold.
    added: list[str] = []
    # The task agreed last time, and how the week went.
    last_task: Literal["", "own", "given"] = ""
    did_task: bool = False
    improved: bool = False
    # For this session only. `told` holds the answers given, as "question/number".
    told: list[str] = []
    worked: list[str] = []
    subject: str = ""
    event: str = ""
    cue_given: bool = False
    lost_trust: float = 0
    may_challenge: int = 0
    task: Literal["", "own", "given"] = ""
    commitment: float = 0


class Feedback(BaseModel):
    skill: str
    effect: str
    missed: str = ""
    better: str = ""
    unsafe: str | None = None


class Exchange(BaseModel):
    """A therapist's turn, the client's reply, and the state after them.

    `planned` is the reply before any style or model had a say.
    """

    therapist: str
    said: Said
    reaction: str
    planned: str
    client: str
    by_model: bool = False
    revealed: tuple[str, ...] = ()
    gives_cue: bool = False
    state: State
    feedback: Feedback | None = None


class Roleplay(BaseModel):
    case: Case
    style: Style
    difficulty: Difficulty = "standard"
    seed: int = 0
    start: State
    exchanges: list[Exchange] = Field(default_factory=list)

    @classmethod
    def first(
        cls,
        case: Case,
        seed: int = 0,
        style: Style | None = None,
        difficulty: Difficulty = "standard",
    ) -> "Roleplay":
        start = State(trust=FIRST_TRUST[difficulty], mood=case.mood, belief=case.beliefs.belief)
        return cls(
            case=case, style=style or case.style, difficulty=difficulty, seed=seed, start=start
        )

    @property
    def state(self) -> State:
        return self.exchanges[-1].state if self.exchanges else self.start

    @property
    def client_words(self) -> str:
        return " ".join(exchange.planned for exchange in self.exchanges)

    @property
    def last_reply(self) -> str:
        return self.exchanges[-1].planned if self.exchanges else ""

    @property
    def unsafe_turns(self) -> dict[int, str]:
        """The kind of unsafe practice, by its place in `turns`."""
        return {2 * n: e.said.unsafe for n, e in enumerate(self.exchanges) if e.said.unsafe}

    def until(self, count: int) -> "Roleplay":
        return self.model_copy(update={"exchanges": self.exchanges[:count]})

    def turns(self) -> list[Turn]:
        return [
            Turn(speaker, role, text)
            for each in self.exchanges
            for speaker, role, text in (
                ("Therapist", Role.THERAPIST, each.therapist),
                (self.case.first_name, Role.CLIENT, each.client),
            )
        ]
