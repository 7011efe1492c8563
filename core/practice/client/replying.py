"""The simulated client: hears a turn, chooses a reaction, and only then finds words for it."""

import random
from dataclasses import replace

from core.domain.errors import Refusal, require_short
from core.domain.interviewing import GROUP_OF
from core.domain.roleplay import Exchange, Roleplay, State
from core.practice.client import reacting, recalling, speaking, voice
from core.practice.client.feedback import feedback_on
from core.practice.client.hearing import hear
from core.practice.client.reaction import Reaction
from core.practice.client.tutoring import Tutor
from core.tasks.toolkit import COACH, Toolkit
from core.text.transcripts.reading import clean
from models.errors import Cancelled, ModelError
from models.values import Listener, Writer

LONGEST_TURN, MOST_TURNS = 2000, 300
_FROM_THE_CASE = ("answer", "recall", "shift", "belief")
# A model that spoke these freely could tell what is being held back, or take back a "no".
_HOLDING_BACK = ("deflect", "stuck", "hurt", "corrects")
_TANGENT_CHANCE = 0.3
# Between sessions, this much of a shift in belief or mood lasts: more if the task was done.
_LASTS = {True: 0.75, False: 0.35}
_TRUST_KEPT = 0.8


def respond(
    roleplay: Roleplay,
    text: str,
    toolkit: Toolkit,
    writer: Writer | None,
    listener: Listener = str,
    *,
    improvises: bool = False,
) -> Exchange:
    """The next exchange. The roleplay is left as it is.

    The listener is given the reply so far, as its sentences pass their checks. With `improvises`,
    the writer speaks freely even if it has not earned that.
    """
    text = checked_turn(text)
    if len(roleplay.exchanges) >= MOST_TURNS:
        raise Refusal(f"A practice session can have at most {MOST_TURNS} turns.")
    said, rng = hear(roleplay, text, toolkit), _chance(roleplay, len(roleplay.exchanges))
    blank = Reaction(
        *(roleplay, said, text, roleplay.state),
        *(toolkit.embedder(), toolkit.classifier(COACH)),
        improvises=bool(writer and (improvises or toolkit.writer_for(speaking.SPEAKING))),
    )
    reaction = _chosen(blank)
    worded = _by_model(reaction, writer, rng.getrandbits(32), listener) if writer else None
    if blank.improvises and reaction.kind == "unsure":
        # The model's words were refused, so the case's best line will have to do.
        reaction = _chosen(replace(blank, improvises=False))
    state, planned = reaction.state, " ".join(reaction.lines)
    spoken = worded or _by_rule(reaction, planned, rng)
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
    listener(exchange.client)
    exchange.feedback = feedback_on(exchange, roleplay, Tutor(toolkit, writer))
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
        added=end.added,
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


def _chosen(blank: Reaction) -> Reaction:
    reaction = reacting.react(blank.fork())
    _talk_on(reaction)
    return reaction


def _by_model(reaction: Reaction, writer: Writer, seed: int, listener: Listener) -> str | None:
    if reaction.fixed or (reaction.improvises and reaction.kind in _HOLDING_BACK):
        return None
    asked, style = reaction.said.sentence, reaction.roleplay.style
    try:
        if reaction.improvises:
            return speaking.spoken(reaction, writer, seed, listener)
        return voice.by_model(asked, " ".join(reaction.lines), style, writer, seed)
    except Cancelled:
        raise
    except ModelError:
        return None  # The client can still speak in its authored words.


def _by_rule(reaction: Reaction, planned: str, rng: random.Random) -> str:
    in_own_words = reaction.kind in _FROM_THE_CASE and GROUP_OF[reaction.said.question] != "frame"
    if reaction.fixed or not in_own_words or len(planned.split()) <= 8:
        return planned
    so_far = " ".join(each.client for each in reaction.roleplay.exchanges)
    return voice.by_rule(planned, reaction.roleplay.style, so_far, rng)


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
