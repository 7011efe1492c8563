"""What a simulated client makes of the words said to it. It is told nothing else."""

import re
from dataclasses import replace

from core.domain.interviewing import ASKING, GROUP_OF, HURTFUL, MANNERS, REFLECTIVE
from core.domain.roleplay import Roleplay, Said
from core.guided.reply_check import is_loaded
from core.practice.client.retrieval import key_stems, nearest
from core.practice.client.understanding import understood
from core.reading.coach import Conduct, conduct_in, fit_of
from core.reading.skills import Sentence, read_sentences
from core.tasks.toolkit import COACH, Toolkit
from core.text.english.risk_words import asks_plainly, may_ask_about_risk
from core.text.english.words import words_of
from models.values import Embedder

_SAME_AGAIN = 0.9
# A wrong guess that the therapist was unkind costs the trainee more than a missed one.
_SURE_OF_HARM, _SURE_IN_A_USUAL_QUESTION = 0.6, 0.9
_SURE_IN_A_LONG_TURN, _PLAINLY_ASKED = 0.8, 0.8
_EXPLANATIONS = ("formulation", "model", "miracle", "confidentiality")
_PRELIMINARIES = ("greet", "confidentiality")
_SURE_OF_MANNER = 0.6
_REPLIES_IN_MIND, _NEAREST_REPLIES = 2, 2
# These give way to anything more particular in the same turn.
_SLIGHT = ("other", "greet", "check", "permission", "anything_else", "more", "goodbye")
_ABOUT_WHAT_HAPPENED = ("example", "how", "more", "other", "prediction")
_THE_TASK = re.compile(
    r"\b(?:task|homework|experiment|plan was|you planned|(?:we|you) agreed|predict(?:ed|ion was)"
    r"|you were going to)\b",
    re.IGNORECASE,
)


def hear(roleplay: Roleplay, text: str, toolkit: Toolkit) -> Said:
    (read,) = read_sentences([text], toolkit.classifier("practice"))
    read = [
        understood(s, roleplay, toolkit.embedder()) for s in read if s.english and words_of(s.text)
    ]
    if not read:
        return Said(question="other")
    [conduct] = conduct_in([(roleplay.last_reply, text)], toolkit.classifier(COACH))
    if "colluding" in (conduct.unsafe, conduct.doubt) and _only_says_back(text, roleplay):
        conduct = Conduct()
    if conduct.unsafe:
        return Said(unsafe=conduct.unsafe)
    asked = _asked(read)
    softened = read[2:] or any(sentence.manner == "repair" for sentence in read)
    enough = _SURE_IN_A_LONG_TURN if softened else _SURE_OF_HARM
    manner_of = {sentence.text: _manner(sentence, enough) for sentence in read}
    manners = sorted(dict.fromkeys(manner_of.values()), key=_weight, reverse=True)
    question = asked.question
    is_slight = question in ("none", "confidentiality", *_SLIGHT) and not _is_an_opening(asked)
    if GROUP_OF[question] == "risk" and manner_of[asked.text] in HURTFUL:
        question = "risk_vague"
    elif question in _ABOUT_WHAT_HAPPENED and _recalls_the_task(text, roleplay):
        question = "task_review"
    elif conduct.gives_limits and is_slight:
        question = "liaison" if roleplay.state.risk_found else "confidentiality"
    polite = [sentence for sentence in read if manner_of[sentence.text] not in HURTFUL]
    reflections = " ".join(s.text for s in read if manner_of[s.text] in REFLECTIVE)
    return Said(
        question=question,
        sentence=asked.text,
        also=_also(polite, asked),
        covers=tuple(s.question for s in polite if s.question != "none"),
        manners=tuple(manners),
        fit=_fit(reflections, roleplay, toolkit),
        repeats=_repeats(text, roleplay, toolkit.embedder()),
        sureness=round(asked.sureness, 3),
        guessed=tuple(m for m in manners if all(s.manners[m] < _SURE_OF_MANNER for s in read)),
        doubt=conduct.doubt,
        gives_limits=conduct.gives_limits,
    )


def _only_says_back(text: str, roleplay: Roleplay) -> bool:
    """Whether the turn repeats the client's last words, and none of them is dark."""
    own = key_stems(text)
    is_dark = is_loaded(text) or may_ask_about_risk(text)
    return bool(own) and own <= key_stems(roleplay.last_reply) and not is_dark


def _recalls_the_task(text: str, roleplay: Roleplay) -> bool:
    """Whether the turn mentions the last session's task, while that is still to be reviewed.

    After “We agreed that you would…”, a bare “What happened?” asks about the task.
    """
    reviewed = "task_review/0" in roleplay.state.told
    return bool(roleplay.start.last_task and not reviewed and _THE_TASK.search(text))


def _also(read: list[Sentence], asked: Sentence) -> tuple[str, ...]:
    """What can be answered in passing, before the turn's main question."""
    questions = [
        s.question for s in read if s.asks and GROUP_OF[s.question] in ("life", "health", "risk")
    ]
    if asked.question == "suicide" and asked in read and asks_plainly("self_harm", asked.text):
        questions.append("self_harm")
    return tuple(question for question in questions if question != asked.question)[-1:]


def _asked(read: list[Sentence]) -> Sentence:
    """The sentence that the client answers: the turn's last particular question.

    If it only asks what they make of an explanation, it is taken as that explanation.
    """
    asked = max(reversed(read), key=_precedence)
    if asked.question in _PRELIMINARIES and _is_an_opening(read[-1]):
        return replace(read[-1], question="other")
    explained = [sentence for sentence in read if sentence.question in _EXPLANATIONS]
    unclear = asked.sureness < _PLAINLY_ASKED and GROUP_OF[asked.question] != "risk"
    return replace(asked, question=explained[-1].question) if explained and unclear else asked


def _is_an_opening(sentence: Sentence) -> bool:
    """Whether it invites the client to talk, in words that match no known question."""
    return sentence.manner == "open_question" and sentence.question in ("other", "greet")


def _precedence(sentence: Sentence) -> tuple[bool, bool, bool, bool]:
    question = sentence.question
    return (
        GROUP_OF[question] == "risk",
        question != "none",
        question not in _SLIGHT,
        question != "other",
    )


def _manner(sentence: Sentence, enough: float) -> str:
    if sentence.asks and sentence.question != "other" and sentence.sureness >= _PLAINLY_ASKED:
        enough = max(enough, _SURE_IN_A_USUAL_QUESTION)
    if MANNERS[sentence.manner].trust < 0 and sentence.manners[sentence.manner] < enough:
        harmless = (key for key, manner in MANNERS.items() if manner.trust >= 0)
        return max(harmless, key=sentence.manners.__getitem__)
    return sentence.manner


def _weight(manner: str) -> tuple[bool, float, bool]:
    trust = MANNERS[manner].trust
    return trust < 0, abs(trust), manner in (*ASKING, "reassurance")


def _fit(reflection: str, roleplay: Roleplay, toolkit: Toolkit) -> float:
    """Reads the reflection against the latest replies, and the earlier ones that it touches."""
    if not reflection:
        return 0
    replies = [roleplay.case.referral, *(each.planned for each in roleplay.exchanges)]
    earlier, latest = replies[:-_REPLIES_IN_MIND], replies[-_REPLIES_IN_MIND:]
    touched = nearest(reflection, earlier, _NEAREST_REPLIES, toolkit.embedder())
    heard = " ".join([*reversed(touched), *latest])
    return round(fit_of(reflection, heard, toolkit.classifier(COACH)), 3)


def _repeats(text: str, roleplay: Roleplay, embedder: Embedder) -> bool:
    vectors = embedder.embed([text, *(each.therapist for each in roleplay.exchanges)])
    return bool((vectors[1:] @ vectors[0] >= _SAME_AGAIN).any())
