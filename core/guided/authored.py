"""Intervene: fills one of a move's authored wordings with the client's own words."""

import re
from collections.abc import Mapping, Sequence
from string import Formatter

from core.guided.protocols import ACKNOWLEDGEMENTS, ENGINE, LONG_TURN_WORDS, Move
from core.guided.reply_check import is_loaded
from core.guided.working_memory import Working
from core.text.english.pronouns import SELF
from core.text.english.second_person import said_back
from core.text.english.words import keywords, words_of

_QUOTED = ("thought", "goal", "memory")
_LONGEST_SLOT_WORDS, _TURNS_OF_ARRIVING = 18, 3
_UNQUOTABLE = re.compile(r"[?\"“”]|\. |--|,.*,|\b(?:and|but|the|a|to|that|of|if|so|be|I|been)$")
_OPENS_A_CLAUSE = re.compile(
    r"(?:I|we|they|he|she|it|my|the|if|there|this|people|no one|(?:every|no)(?:one|body|thing))\b",
    re.IGNORECASE,
)


def wordings(
    move: Move, working: Working, known: Mapping[str, str], intention: str = ""
) -> list[str]:
    """The move's wordings with their slots filled, best first.

    Those not said yet come first. Among them is first the intention's own, and then those that use
    the client's words, unless the therapist has just quoted them.
    """
    slots = {name: words for name, words in known.items() if _fits(name, words, working)}
    filled = [
        (w.format_map(slots), bool(_slots(w))) for w in move.wordings if _slots(w) <= slots.keys()
    ]
    # With a slot in every wording, words that are awkward to quote are better than none.
    filled = filled or [(wording.format_map(known), True) for wording in move.wordings]
    said = " ".join(line.text for line in working.spoken)
    # A thought under test is always named, lest "that thought" is taken for a fact just told.
    just_quoted = not move.tests and bool(working.spoken) and "“" in working.spoken[-1].text
    turn = len(working.spoken) if move.repeats and not move.verbatim else 0
    filled = filled[turn % len(filled) :] + filled[: turn % len(filled)]
    filled.sort(key=lambda each: (each[0] in said, each[1] == just_quoted))
    intended = [move.intended[intention]] if is_still_to_put(move, working, intention) else []
    return [*intended, *(text for text, _ in filled)]


def is_still_to_put(move: Move, working: Working, intention: str) -> bool:
    """Whether the intention has a way of its own to make the move, which has not been said."""
    own = move.intended.get(intention)
    return own is not None and not any(own in line.text for line in working.spoken)


def lead_for(move: Move, working: Working, intention: str, by_rule: Sequence[str] = ()) -> str:
    """A few words before the move, in answer to something just told. None is used twice."""
    last, said = working.so_far[-1:], " ".join(line.text for line in working.spoken)
    warmth = next((f"{each} " for each in _acknowledgements(working) if each not in said), "")
    if fresh := [lead for lead in by_rule if lead.format(warmth="") not in said]:
        return f"{fresh[0].format(warmth=warmth)} "
    told = last and last[0].heard and last[0].heard.reply == "answers"
    if not told or move.acknowledges or (move.verbatim and not move.covers):
        return ""
    is_pained = warmth and working.last_heard.tone in ENGINE.painful_tones
    if is_pained or move.verbatim or "response" in move.follows or working.path:
        return warmth
    # A thought that may be distorted is never said back as a fact.
    echo = "" if "thought" in working.told else said_back(last[0].text)
    slots = {"feeling": working.told.get("feeling", ""), "echo": echo, "warmth": warmth.strip()}
    leads = [
        lead.format_map(slots)
        for lead in ENGINE.intentions[intention].leads
        if all(slots[name] for name in _slots(lead))
    ]
    if is_still_to_put(move, working, intention):
        # Such a wording has its own kind words, so a stock phrase would add nothing.
        leads = [lead for lead in leads if lead not in ENGINE.intentions[intention].leads]
    if slots["feeling"] and any("{feeling}" in wording for wording in move.wordings):
        leads = [lead for lead in leads if slots["feeling"] not in lead]
    leads.sort(key=lambda lead: said.count(lead[:8]))
    if len(last[0].text.split()) >= LONG_TURN_WORDS and not working.last_heard.concern:
        leads += [*_said_back(working), *ENGINE.after_a_long_turn]
    return next((f"{lead} " for lead in leads if lead not in said), "")


def _said_back(working: Working) -> list[str]:
    """The last thing in the turn that can safely be said back as it stands."""
    facts = (words for fact, words in working.told.items() if fact in ENGINE.worth_saying_back)
    clauses = (said_back(words) for words in facts if not is_loaded(words))
    return [f"So {clause}." for clause in clauses if clause][-1:]


def _acknowledgements(working: Working) -> list[str]:
    tone = working.last_heard.tone
    is_stale = tone in ENGINE.tones_on_arrival and len(working.spoken) > _TURNS_OF_ARRIVING
    return [] if is_stale else ACKNOWLEDGEMENTS.get(tone, [])


def _slots(wording: str) -> set[str]:
    return {name for _, name, _, _ in Formatter().parse(wording) if name}


def _fits(name: str, words: str, working: Working) -> bool:
    if name == "feeling":
        return words == working.told.get(name)
    if name not in _QUOTED:
        return True
    # Only a whole clause can be said back, and only while it is still the subject.
    current = name == "memory" or working.is_led or words == working.told.get(name)
    if not current or not _OPENS_A_CLAUSE.match(words) or _may_be_a_risk(words, working):
        return False
    about_something = len(keywords(words)) >= 2 or (keywords(words) and SELF & {*words_of(words)})
    return (
        3 <= len(words.split()) <= _LONGEST_SLOT_WORDS
        and bool(about_something)
        and not _UNQUOTABLE.search(words)
    )


def _may_be_a_risk(words: str, working: Working) -> bool:
    """Such words are asked about, and never quoted as an example or a thought to work on."""
    flags = (flag for line in working.so_far if line.heard for flag in line.heard.risks)
    return any(words in flag.span.quote for flag in flags)
