"""The plain file that a classifier is trained from."""

from pydantic import BaseModel


class Example(BaseModel):
    """One passage to train on, with its target for each head and its spans of evidence.

    A head or kind of evidence that is left out is unknown, and teaches nothing.
    """

    context: str
    text: str
    labels: dict[str, dict[str, float]]
    evidence: dict[str, list[tuple[int, int]]] = {}


class HeadPlan(BaseModel):
    labels: list[str]
    exclusive: bool
    loss_weight: float = 1.0


class Mine(BaseModel):
    """Examples that are read just before an epoch. Those that go worst are added to it."""

    epoch: int
    pool: list[Example]
    kept: int


class TrainingSet(BaseModel):
    """The heads, examples and settings that a classifier is trained with.

    Each epoch has its own examples, so that each can vary them in its own way.
    """

    heads: dict[str, HeadPlan]
    evidence: list[str]
    evidence_weight: float = 1.0
    # Where the yes-or-no outputs start. With many rare ones, a start at 0 collapses the encoder.
    first_logit: float = 0.0
    epochs: list[list[Example]]
    mines: list[Mine] = []
    calibration: list[Example]
    learning_rate: float
    rank: int
    focused: bool = False
    # The lowest layers may be left as they are, which makes training quicker.
    untuned_layers: int = 0
