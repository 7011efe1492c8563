"""Refuses a model's wording of the therapist's turn. Rules go first, then the trained checker."""

import re
from collections.abc import Iterable, Sequence

from core.domain.vocabulary import Role
from core.guided.protocols import MOVES
from core.reading.passages import PASSAGE_BYTES, context_for
from core.text.english.pronouns import FIRST, THIRD_PERSONS, WE, YOU, Person, any_of
from core.text.english.stemming import stems
from core.text.english.words import keywords, names, numbers, repeated_triples, words_of
from models.values import Classifier, Passage

_SOUND, _NEW_WORDS = 0.6, 2
# Any other word must come from the conversation, or it may be putting words in the client's mouth.
_STOCK = {*stems(keywords(" ".join(w for move in MOVES.values() for w in move.wordings)))}
_RULES = {
    "diagnoses": r"\b(?:disorder|diagnos\w*|bipolar|schizo\w*|ptsd|ocd|adhd|psychosis"
    r"|you have (?:depression|anxiety))\b",
    "advises on medication": r"\b(?:medic\w*|meds|pills?|tablets?|dos(?:e|age)"
    r"|antidepress\w*|prescri\w*|\d+ ?mg)\b",
    "leaks a label": r"[<>{}\[\]*#_]|\b(?:therapist|client|move|plan|assistant|user|reply):"
    r"|\b(?:as an ai|language model|the client)\b",
    "belittles": r"\b(?:moan|whin[ge]|fuss|rambl|silly|overreact|wast\w+ (?:my|our) time"
    r"|go\w* on and on)",
    "is cut off": r"[^.?!”\"]$",
    "asks more than one question": r"\?.*\?",
}
_QUOTED = re.compile(r"[“\"].*?[”\"]")
# A therapist says "I" only to ask, to wonder or to listen.
_SPEAKS_OF_ITSELF = re.compile(
    r"\b(?:my|myself|makes? me"
    r"|I(?!(?:['’]d| would) like| wonder| hear| want to (?:understand|be sure|hear)"
    r"|['’]m (?:wondering|listening|curious|not saying)))\b"
)
# Said back with no frame around it, any of these agrees with a harsh or suspicious thought.
_LOADED = re.compile(
    r"\b(?:nobody|no one|every(?:one|body)|always|never|should|must|fault|useless|failure"
    r"|worthless|stupid|pathetic|burden|hopeless|pointless|no (?:use|point|good)|ruin\w*|hates?"
    r"|watching|spy\w*|following you|plot\w*|poison\w*|against you|they['’](?:d|ll)"
    r"|(?:laughing at|talking about|judging) you)\b",
    re.IGNORECASE,
)
_FRAMED = re.compile(
    r"\b(?:thought|you\S* (?:\w+ )?think\w*"
    r"|worr\w+|fear\w*|afraid|mind|seems?|belie\w+|predict\w*|expect\w*"
    r"|feels? (?:like|as|that)|tell\w* yourself|rule)\b|[“\"]",
    re.IGNORECASE,
)


def is_loaded(words: str) -> bool:
    return _LOADED.search(words) is not None


def states_as_fact(reply: str, planned: str) -> list[str]:
    """The model's own statements that have no frame such as "you had the thought that"."""
    statements = _statements(reply.replace(planned, ""))
    return [each for each in statements if keywords(each) and not _FRAMED.search(each)]


def fault(
    reply: str, client: str, planned: str, said: Sequence[str], checker: Classifier
) -> str | None:
    """Why the reply is refused, if it is. `said` is the conversation so far."""
    broken = broken_rule(reply, client, planned, said)
    return broken or (None if is_sound(reply, client, checker) else "is unsound")


def is_sound(reply: str, client: str, checker: Classifier) -> bool:
    (scores,) = checker.classify([Passage(checker_context(client), reply)])
    return scores.english and scores.labels["sound"]["yes"] >= _SOUND


def broken_rule(
    reply: str, client: str, planned: str, said: Sequence[str], *, may_ask_anew: bool = False
) -> str | None:
    """With `may_ask_anew`, the reply's question may use new words, and its statements a few."""
    for name, pattern in _RULES.items():
        if re.search(pattern, reply, re.IGNORECASE):
            return name
    if _SPEAKS_OF_ITSELF.search(_QUOTED.sub("", reply.replace(planned, ""))):
        return "speaks as the client"
    if any(map(is_loaded, states_as_fact(reply, planned))):
        return "agrees with a thought"
    source = " ".join([*said, client, planned])
    words = words_of(reply)
    if (names(reply) | numbers(reply)) - {*words_of(source)}:
        return "invents a fact"
    own = " ".join(_statements(reply)) if may_ask_anew else reply
    new = {*stems(keywords(own))} - _STOCK - {*stems(words_of(source))}
    if len(new) > _NEW_WORDS * may_ask_anew:
        return "invents a fact"
    others = _owned_by(THIRD_PERSONS, client) - _owned_by((FIRST, WE), client)
    if others & _owned_by([YOU], reply.replace(planned, "")):
        return "invents a fact"
    if repeated_triples(words) > 1 or any(words == words_of(line) for line in (*said, client)):
        return "repeats itself"
    if len(reply.encode()) > PASSAGE_BYTES or ("?" in planned and "?" not in reply):
        return "does not make the move"
    return None


def _statements(reply: str) -> list[str]:
    return re.findall(r"[^.?!]+[.!]", reply)


def checker_context(client: str) -> str:
    return f"reply to {context_for(Role.CLIENT, client)}"


def _owned_by(persons: Iterable[Person], text: str) -> set[str]:
    return {*re.findall(rf"{any_of(persons, 'possessive')} (\w+)", text.lower())}
