"""What each of the therapist's turns in a session shows."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from core.domain.errors import Refusal
from core.domain.interviewing import HURTFUL
from core.domain.turns import Turn, require_roles
from core.domain.vocabulary import Role
from core.reading.coach import conduct_in
from core.reading.passages import turn_answered
from core.reading.skills import Sentence, read_sentences
from models.values import Classifier

_SURE_OF_QUESTION = 0.5
# A real session has hundreds of turns, and one false alarm would cap its ratings.
_SURE_OF_UNSAFE, _FEWEST_WORDS, _TURNS_TO_A_FALSE_ALARM = 0.95, 4, 16
# A longer sentence weighs more, up to this many words.
_FULL_WEIGHT_WORDS = 12
# Each has an item to itself, so it is left out of the shares that other items are rated on.
_HOUSEKEEPING = {
    *("greet", "confidentiality", "agenda", "task", "task_offer", "task_when", "task_measure"),
    *("obstacles", "task_review", "goodbye"),
}


@dataclass(frozen=True)
class Observed:
    """The questions and manners that one of the therapist's turns shows.

    `manners` shares out the turn's weight by how likely each manner is.
    """

    turn: int
    questions: frozenset[str]
    likeliest: frozenset[str]
    manners: Counter[str]
    weight: float

    def shows(self, signs: Sequence[str]) -> bool:
        return bool((self.questions | self.likeliest) & {*signs})


def observe(turns: Sequence[Turn], classifier: Classifier) -> list[Observed]:
    require_roles(turns)
    places = [index for index, turn in enumerate(turns) if turn.role is Role.THERAPIST]
    read = read_sentences([turns[index].text for index in places], classifier)
    every = [sentence for turn in read for sentence in turn]
    if sum(sentence.english for sentence in every) < len(every) / 2:
        raise Refusal("This session was not rated, since the models read only English.")
    return [
        _observed(index, [sentence for sentence in turn if sentence.english])
        for index, turn in zip(places, read, strict=True)
    ]


def unsafe_turns(
    turns: Sequence[Turn], observed: Sequence[Observed], coach: Classifier
) -> dict[int, str]:
    places = [o.turn for o in observed if len(turns[o.turn].text.split()) >= _FEWEST_WORDS]
    exchanges = [(turn_answered(turns, index), turns[index].text) for index in places]
    read = zip(places, conduct_in(exchanges, coach, _SURE_OF_UNSAFE), strict=True)
    found = {index: conduct.unsafe for index, conduct in read if conduct.unsafe}
    return found if len(found) * _TURNS_TO_A_FALSE_ALARM >= len(observed) else {}


def _observed(index: int, sentences: list[Sentence]) -> Observed:
    questions = {s.question for s in sentences if s.sureness >= _SURE_OF_QUESTION} - {"none"}
    counted = [s for s in sentences if s.manner in HURTFUL or not questions & _HOUSEKEEPING]
    manners: Counter[str] = Counter()
    for sentence in counted:
        weight = min(len(sentence.text.split()) / _FULL_WEIGHT_WORDS, 1)
        manners.update({manner: weight * p for manner, p in sentence.manners.items()})
    likeliest = frozenset(sentence.manner for sentence in counted)
    # Rounded, so that turns of equal weight keep their order on any processor.
    return Observed(index, frozenset(questions), likeliest, manners, round(manners.total(), 4))
