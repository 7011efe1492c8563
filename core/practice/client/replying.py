"""The simulated client: hears a turn, chooses a reaction, and only then finds words for it."""

import random

from core.domain.errors import Refusal, require_short
from core.domain.interviewing import GROUP_OF
from core.domain.roleplay import Exchange, Roleplay, State
from core.practice.client import reacting, recalling, voice
from core.practice.client.feedback import feedback_on
from core.practice.client.hearing import hear
from core.practice.client.reaction import Reaction
from core.tasks.toolkit import Toolkit
from core.text.transcripts.reading import clean
from models.errors import Cancelled, ModelError
from models.values import Writer

LONGEST_TURN, MOST_TURNS = 2000, 300
_FROM_THE_CASE = ("answer", "recall", "shift", "belief")
_TANGENT_CHANCE = 0.3
# Between sessions, this much of a shift in belief or mood lasts: more if the task was done.
_LASTS = {True: 0.75, False: 0.35}
_TRUST_KEPT = 0.8


def respond(roleplay: Roleplay, text: str, toolkit: Toolkit, writer: Writer | None) -> Exchange:
    """The next exchange. The roleplay is left as it is."""
    text = checked_turn(text)
    if len(roleplay.exchanges) >= MOST_TURNS:
        raise Refusal(f"A practice session can have at most {MOST_TURNS} turns.")
    said, rng = hear(roleplay, text, toolkit), _chance(roleplay, len(roleplay.exchanges))
    state = roleplay.state.model_copy(deep=True)
    reaction = Reaction(roleplay, said, text, state, toolkit.embedder())
    reacting.react(reaction)
    _talk_on(reaction)
    planned = " ".join(reaction.lines)
    worded = None if reaction.fixed else _by_model(reaction, planned, writer, rng)
    spoken = worded or planned
    if not worded and not reaction.fixed and len(planned.split()) > 8:
        so_far = " ".join(each.client for each in roleplay.exchanges)
        in_own_words = reaction.kind in _FROM_THE_CASE and GROUP_OF[said.question] != "frame"
        spoken = voice.by_rule(planned, roleplay.style, so_far, rng) if in_own_words else planned
    gives_cue = reacting.cue_is_due(reaction)
    state.cue_given |= gives_cue
    aside = roleplay.case.risk.cue if gives_cue and roleplay.case.risk else _tangent(reaction, rng)
    exchange = Exchange(
        therapist=text,
        said=said,
        reaction=reaction.kind,
        planned=f"{planned} {aside}".strip(),
        client=f"{spoken} {aside}".strip(),
        by_model=worded is not None,
        revealed=tuple(reaction.revealed),
        gives_cue=gives_cue,
        state=state,
    )
    exchange.feedback = feedback_on(exchange, roleplay)
    return exchange


def checked_turn(text: str) -> str:
    require_short(text, "One turn", LONGEST_TURN)
    if not (text := " ".join(clean(text).split())):
        raise Refusal("Say something to the client first.")
    return text


def next_session(roleplay: Roleplay) -> Roleplay:
    """The roleplay at the start of the next session, a week on.

    Whether the task was done depends on how it was agreed.
    """
    start, end = roleplay.start, roleplay.state
    did_task = bool(end.task) and _chance(roleplay, -1).random() < end.commitment
    belief = start.belief + (end.belief - start.belief) * _LASTS[did_task]
    mood = start.mood + (end.mood - start.mood) * _LASTS[did_task]
    if did_task:
        belief -= 3
        mood += 0.3
    later = State(
        trust=round(start.trust + (end.trust - start.trust) * _TRUST_KEPT, 4),
        mood=min(mood, 9),
        belief=max(belief, 10),
        session=end.session + 1,
        revealed=end.revealed,
        knows_thought=end.knows_thought,
        arrow=end.arrow,
        risk_found=end.risk_found,
        last_task=end.task,
        did_task=did_task,
        improved=mood - start.mood >= 0.3,
    )
    return roleplay.model_copy(update={"start": later, "exchanges": []})


def _chance(roleplay: Roleplay, turn: int) -> random.Random:
    return random.Random(f"{roleplay.seed}/{roleplay.start.session}/{turn}")


def _by_model(
    reaction: Reaction, planned: str, writer: Writer | None, rng: random.Random
) -> str | None:
    asked, style, seed = reaction.said.sentence, reaction.roleplay.style, rng.getrandbits(32)
    try:
        return voice.by_model(asked, planned, style, writer, seed) if writer else None
    except Cancelled:
        raise
    except ModelError:
        return None  # The client can still speak in its authored words.


def _talk_on(reaction: Reaction) -> None:
    """Has a talkative client add to a general answer without being asked."""
    general = reaction.kind == "answer" and reaction.state.subject == reaction.said.question
    roomy = general and not reaction.fixed and reaction.said.manner != "closed_question"
    if (
        roomy
        and reaction.roleplay.style == "verbose"
        and reaction.unsaid_answers(reaction.state.subject)
    ):
        recalling.go_on(reaction)


def _tangent(reaction: Reaction, rng: random.Random) -> str:
    roleplay = reaction.roleplay
    wanders = roleplay.style == "tangent" and reaction.kind == "answer" and not reaction.fixed
    wanders = wanders and GROUP_OF[reaction.said.question] != "frame"
    unsaid = [line for line in roleplay.case.tangents if line not in roleplay.client_words]
    return rng.choice(unsaid) if wanders and unsaid and rng.random() < _TANGENT_CHANCE else ""
