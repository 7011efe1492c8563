"""Puts a chosen reaction into the client's style: by a model if its words pass, or by rule."""

import random
import re
from dataclasses import replace

import assets
from core.practice.client import phrases
from core.practice.client.reaction import joined
from core.text.english.negation import denials
from core.text.english.stemming import stems
from core.text.english.words import (
    keywords,
    names,
    numbers,
    repeated_triples,
    verdict_of,
    words_of,
)
from models.values import Prompt, Writer

CLIENT_TURN = "client-turn"
_ASSET = assets.toml("practice", "voice.toml")
_EXAMPLES = tuple((each["given"], each["said"]) for each in _ASSET["examples"])
_SMALL_TALK = {*stems(_ASSET["small_talk"].split())}
_TEMPERATURE = 0.5
_LEAST_KEPT = 0.7
_MOST_ADDED_WORDS = 18
_ASKED_WORDS = 24
_OUT_OF_ROLE = re.compile(
    r"[<>{}\[\]*#_]|\b(?:therapist|client|style|say|asked):|\b(?:as an ai|language model)\b"
    r"|\byou (?:should|could try|need to|might want)\b|\bhow (?:do|does|did) (?:you|that) "
    r"(?:feel|make you)\b|\b(?:it )?sounds like you\b|\btell me (?:more|about)\b",
    re.IGNORECASE,
)
_ECHO = re.compile(r"(?:[^.?!]{1,25}[.!] )?[^.?!]{1,50}\?")


def by_rule(planned: str, style: str, said_so_far: str, rng: random.Random) -> str:
    before, after = (phrases.lines_for(style, name) for name in ("before", "after"))
    chance, start = rng.random(), rng.randrange(60)
    if before and chance < 0.35:
        return joined(phrases.freshest(before, said_so_far, start), planned)
    if after and chance > 0.75:
        return f"{planned} {phrases.freshest(after, said_so_far, start)}"
    return planned


def prompt_for(asked: str, planned: str, style: str) -> Prompt:
    """The prompt that asks a model to put a planned reply into the client's style.

    The model is shown nothing of the case but this one reply, so it has nothing to leak.
    """
    text = f"Asked: {' '.join(asked.split()[-_ASKED_WORDS:])}\nSay: {planned}\nStyle: {style}"
    most = 2 * (len(planned.split()) + _MOST_ADDED_WORDS)
    return Prompt(_ASSET["instruction"], _EXAMPLES, text, most, task=CLIENT_TURN)


def by_model(asked: str, planned: str, style: str, writer: Writer, seed: int) -> str | None:
    """The planned reply in the model's words, or None if neither of two tries passes the checks.

    The likeliest words have the least style, so they are only the second try.
    """
    for temperature in (_TEMPERATURE, 0):
        reply = writer.write(
            replace(prompt_for(asked, planned, style), temperature=temperature, seed=seed)
        )
        if reply and fault(reply, asked, planned) is None:
            return reply
    return None


def fault(reply: str, asked: str, planned: str) -> str | None:
    """Why the model's words are refused, if they are."""
    words, source = words_of(reply), words_of(planned)
    if breaks_role(reply) and not breaks_role(planned):
        return "breaks role"
    if not re.search(r"[.?!…”\"]$", reply) or len(words) > len(source) + _MOST_ADDED_WORDS:
        return "runs on"
    verdict = verdict_of(planned)
    if verdict_of(reply) not in (verdict, "no" if verdict == "no" else None):
        return "changes yes or no"
    if (names(reply) | numbers(reply)) - {*source} or numbers(planned) - {*words}:
        return "changes a name or number"
    # The question's subject may be said back, but only as a short question at the start.
    echo = _ECHO.match(reply)
    rest, wanted = reply[echo.end() if echo else 0 :], _stems(planned)
    if _stems(rest) - wanted - _SMALL_TALK or _stems(reply) - wanted - _SMALL_TALK - _stems(asked):
        return "invents"
    asks = " ".join(
        re.findall(r"\b(?:are|do|did|have|would|can) you\b[^.?!]*\?", rest, re.IGNORECASE)
    )
    if _stems(asks) & _stems(asked) - _SMALL_TALK:
        return "breaks role"
    if len(wanted & _stems(reply)) < _LEAST_KEPT * len(wanted):
        return "leaves the answer out"
    denied, denies = _denied(source), _denied(words)
    if denied - denies or (denies - denied) & (wanted - _SMALL_TALK):
        return "changes what is denied"
    return "repeats itself" if repeated_triples(words) > 2 + len(source) // 15 else None


def breaks_role(words: str) -> bool:
    return _OUT_OF_ROLE.search(words) is not None


def _stems(text: str) -> set[str]:
    return {*stems(keywords(text))}


def _denied(words: list[str]) -> set[str]:
    # A bare "no" answers the question, and is checked as the verdict.
    return {*stems(each.head for each in denials(words) if each.head and each.negation != "no")}
