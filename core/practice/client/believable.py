"""Decides whether the client could have said a sentence that a model wrote."""

import re
from collections.abc import Sequence

from core.practice.client.knowledge import sayable
from core.practice.client.reaction import Reaction
from core.practice.client.retrieval import key_stems, nearest
from core.practice.client.voice import breaks_role
from core.reading.coach import standing_of
from core.text.english.people import people_in
from core.text.english.risk_words import names_risk
from core.text.english.words import names, words_of

ALLOWED = ("fits", "detail")
_SURE, _NEAREST, _TELLING_WORDS = 0.6, 4, 3
_CALENDAR = re.compile(r"\w+days?|christmas|easter|tv|gp", re.IGNORECASE)


def standing(sentence: str, before: Sequence[str], reaction: Reaction) -> str:
    """One of ALLOWED, or why the sentence is refused. `before` is the reply so far."""
    planned = "" if reaction.kind == "unsure" else " ".join(reaction.lines)
    if sentence in planned and sentence not in before:
        return "fits"
    known = [text for text, line in sayable(reaction).items() if not line.on_risk]
    if broken := _broken_rule(sentence, before, " ".join([*known, planned]), reaction):
        return broken
    facts = [*nearest(sentence, known, _NEAREST, reaction.embedder)[::-1], planned]
    odds = standing_of(sentence, " ".join(facts), reaction.coach)
    holds = sum(odds[each] for each in ALLOWED) >= _SURE
    return max((each for each in odds if (each in ALLOWED) is holds), key=odds.__getitem__)


def _broken_rule(sentence: str, before: Sequence[str], known: str, reaction: Reaction) -> str:
    known = f"{known} {reaction.case.name} {reaction.roleplay.client_words}"
    new_names = names(_CALENDAR.sub("", sentence)) - {*words_of(known)}
    faults = {
        "is cut off": not re.search(r"[.?!…”\"]$", sentence),
        "role": breaks_role(sentence),
        "speaks of risk": names_risk(sentence),
        "major": new_names or people_in(sentence) - people_in(known),
        "repeats itself": sentence in before or (sentence in reaction.last_reply and before),
        "guesses what is locked": _guesses(key_stems(sentence) - key_stems(known), reaction),
    }
    return next((fault for fault, applies in faults.items() if applies), "")


def _guesses(new: set[str], reaction: Reaction) -> bool:
    """Whether words that the model was never shown happen to give away something locked."""
    case = reaction.case
    locked = (m.text for m in case.memories.values() if m.id not in reaction.state.revealed)
    return bool(new & key_stems(case.beliefs.core)) or any(
        len(new & key_stems(text)) >= _TELLING_WORDS for text in locked
    )
