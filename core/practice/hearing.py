"""What a simulated client makes of the words said to it. It is told nothing else."""

from dataclasses import replace

from core.practice.catalog import ASKING, GROUP_OF, HURTFUL, MANNERS, REFLECTIVE
from core.practice.roleplay import Roleplay, Said
from core.practice.sentences import Sentence, read_sentences
from core.toolkit import Toolkit
from core.wording.words import names, numbers, words_of
from models.values import Embedder

_SAME_AGAIN = 0.9
# A wrong guess that the therapist was unkind costs the trainee more than a missed one.
_SURE_OF_HARM = 0.55
_SURE_IN_A_LONG_TURN, _PLAINLY_ASKED = 0.8, 0.8
_EXPLANATIONS = ("formulation", "model", "miracle", "confidentiality")
_REPLIES_IN_MIND = 3
# These give way to anything more particular in the same turn.
_SLIGHT = ("other", "greet", "check", "permission", "anything_else", "more", "goodbye")


def hear(roleplay: Roleplay, text: str, toolkit: Toolkit) -> Said:
    (read,) = read_sentences([text], toolkit.classifier("practice"))
    read = [sentence for sentence in read if sentence.english and words_of(sentence.text)]
    if not read:
        return Said(question="other")
    asked = _asked(read)
    enough = _SURE_IN_A_LONG_TURN if read[2:] else _SURE_OF_HARM
    manner_of = {sentence.text: _manner(sentence, enough) for sentence in read}
    manners = sorted(dict.fromkeys(manner_of.values()), key=_weight, reverse=True)
    question = asked.question
    if GROUP_OF[question] == "risk" and manner_of[asked.text] in HURTFUL:
        question = "risk_vague"
    reflections = " ".join(s.text for s in read if manner_of[s.text] in REFLECTIVE)
    return Said(
        question=question,
        sentence=asked.text,
        manners=tuple(manners),
        fit=_fit(reflections, roleplay, toolkit.embedder()),
        repeats=_repeats(text, roleplay, toolkit.embedder()),
    )


def _asked(read: list[Sentence]) -> Sentence:
    """The last particular question, unless it only asks what they make of an explanation."""
    asked = max(reversed(read), key=_precedence)
    explained = [sentence for sentence in read if sentence.question in _EXPLANATIONS]
    unclear = asked.sureness < _PLAINLY_ASKED and GROUP_OF[asked.question] != "risk"
    return replace(asked, question=explained[-1].question) if explained and unclear else asked


def _precedence(sentence: Sentence) -> tuple[bool, bool, bool, bool]:
    question = sentence.question
    return (
        GROUP_OF[question] == "risk",
        question != "none",
        question not in _SLIGHT,
        question != "other",
    )


def _manner(sentence: Sentence, enough: float) -> str:
    if MANNERS[sentence.manner].trust < 0 and sentence.manners[sentence.manner] < enough:
        harmless = (key for key, manner in MANNERS.items() if manner.trust >= 0)
        return max(harmless, key=sentence.manners.__getitem__)
    return sentence.manner


def _weight(manner: str) -> tuple[bool, float, bool]:
    trust = MANNERS[manner].trust
    return trust < 0, abs(trust), manner in (*ASKING, "reassurance")


def _fit(reflection: str, roleplay: Roleplay, embedder: Embedder) -> float:
    replies = [each.planned for each in roleplay.exchanges[-_REPLIES_IN_MIND:]]
    if not reflection or not replies:
        return 0
    known = {*words_of(f"{roleplay.client_words} {roleplay.case.name}")}
    if (names(reflection) | numbers(reflection)) - known:
        return 0
    vectors = embedder.embed([reflection, *replies, " ".join(replies)])
    return round(float((vectors[1:] @ vectors[0]).max()), 3)


def _repeats(text: str, roleplay: Roleplay, embedder: Embedder) -> bool:
    vectors = embedder.embed([text, *(each.therapist for each in roleplay.exchanges)])
    return bool((vectors[1:] @ vectors[0] >= _SAME_AGAIN).any())
