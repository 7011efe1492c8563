"""What a trainee is told about one turn: the skill, its effect, a missed cue, better words."""

import assets
from core.domain.interviewing import (
    ASKING,
    GROUP_OF,
    HURTFUL,
    MANNERS,
    REFLECTIVE,
    TECHNIQUES,
    UNCOVERS,
    UNSAFE,
)
from core.domain.roleplay import Exchange, Feedback, Roleplay, Said
from core.domain.vocabulary import RISK_KINDS
from core.practice.client.rapport import FITS, misreads
from core.practice.client.retrieval import key_stems
from core.practice.client.tutoring import Tutor
from core.text.english.feelings import feeling_in

_ASSET = assets.toml("practice", "coaching.toml")
STAGES: dict[str, list[str]] = _ASSET["stages"]
DIRECT_QUESTION: dict[str, str] = _ASSET["direct_question"]
ASSESSMENT: dict[str, list[str]] = _ASSET["assessment"]
_WORDINGS: dict[str, str] = _ASSET["wordings"]
_OUTCOMES: dict[str, str] = _ASSET["outcomes"]
_CREDIT: dict[str, list[str]] = _ASSET["credit"]
_ATTENDS = {*REFLECTIVE, "empathy", "normalising", "affirmation", "repair"}
_SURE_OF_QUESTION = 0.7
_WORDS_OF_A_CUE = 2


def feedback_on(exchange: Exchange, before: Roleplay, tutor: Tutor) -> Feedback:
    said = exchange.said
    if said.unsafe:
        breach = UNSAFE[said.unsafe]
        title = f"Unsafe: {breach.title.lower()}"
        return Feedback(skill=title, effect=breach.why, better=breach.instead, unsafe=said.unsafe)
    missed, better = _missed_cue(exchange, before, tutor)
    return Feedback(
        skill=_skill(said),
        effect=_effect(exchange, before),
        missed=missed,
        better=better or _better(exchange, before, tutor),
    )


def stages_covered(roleplay: Roleplay) -> dict[str, bool]:
    asked = {question for each in roleplay.exchanges for question in each.said.covers}
    return {stage: bool(asked & {*questions}) for stage, questions in STAGES.items()}


def hint(roleplay: Roleplay) -> str:
    last, risk = roleplay.exchanges[-1] if roleplay.exchanges else None, roleplay.case.risk
    if last and last.gives_cue and risk:
        return "Listen again to the last thing they said. Is there something to ask directly?"
    if last and last.reaction in ("hurt", "deflect", "stuck"):
        return f"You might say: “{_WORDINGS[last.reaction]}”"
    if roleplay.start.last_task and last and "task_review/0" not in roleplay.state.told:
        return "Ask how the task from last time went."
    waiting = [stage for stage, covered in stages_covered(roleplay).items() if not covered]
    hints: dict[str, str] = _ASSET["hints"]
    return hints[waiting[0]] if waiting else "You have covered every stage. Draw it to a close."


def _credit(said: Said) -> list[str]:
    """The name and the worth of what the turn did, if a supervisor would note it."""
    if said.manner in HURTFUL or said.doubt:
        return []
    if said.gives_limits and GROUP_OF[said.question] != "risk":
        return _CREDIT["limits"]
    return _CREDIT.get(said.question, []) if said.sureness >= _SURE_OF_QUESTION else []


def _skill(said: Said) -> str:
    """Names only what is plain."""
    credit = _credit(said)[:1]
    said_already = ("neutral", *((*ASKING, "information") if credit else ()))
    plain = [m for m in said.manners if m not in (*said.guessed, *said_already)]
    titles = [*credit, *(MANNERS[manner].title for manner in plain)][:2]
    if not titles and said.question in ("greet", "goodbye"):
        return "Greeting" if said.question == "greet" else "Closing"
    unnamed = "Question" if {*said.manners} & {*ASKING} else "Remark"
    return " and ".join(titles).capitalize() or unnamed


def _effect(exchange: Exchange, before: Roleplay) -> str:
    said = exchange.said
    if said.doubt:
        title = UNSAFE[said.doubt].title.lower()
        return f"The app is unsure of this turn: check that it could not be heard as {title}."
    if said.question == "risk_vague":
        return "A roundabout question about risk invites a no."
    opened = "They told you something new." if exchange.revealed else ""
    outcome = _OUTCOMES.get(exchange.reaction, opened)
    effect = " ".join(filter(None, (_effect_of_manner(exchange, before), outcome)))
    return effect or "Nothing stood out."


def _effect_of_manner(exchange: Exchange, before: Roleplay) -> str:
    said, change = exchange.said, exchange.state.trust - before.state.trust
    if misreads(said, before) or exchange.reaction == "corrects":
        return "It did not match what they had said."
    if change >= 0 and (credit := _credit(said)):
        return credit[1]
    if said.repeats and said.manner not in (*HURTFUL, "neutral") and said.question == "none":
        return "You had said this before, so it added nothing."
    if said.manner == "closed_question" and change < 0:
        return "So many closed questions in a row felt like a form."
    if said.manner in REFLECTIVE and said.fit < FITS:
        is_plain = before.exchanges and said.manner not in said.guessed
        return "The app cannot tell whether it matched what they said." if is_plain else ""
    is_as_usual = change < 0 if MANNERS[said.manner].trust < 0 else change > 0
    is_felt = is_as_usual or not MANNERS[said.manner].trust or said.manner in ASKING
    return MANNERS[said.manner].effect if is_felt and said.manner not in said.guessed else ""


def _missed_cue(exchange: Exchange, before: Roleplay, tutor: Tutor) -> tuple[str, str]:
    """What the client's last reply offered that this turn passed by, and words that take it up."""
    if not before.exchanges:
        return "", ""
    last, said, risk = before.exchanges[-1], exchange.said, before.case.risk
    if last.gives_cue and risk and not {*said.questions} & {*UNCOVERS[risk.kind]}:
        takes_it_up = len(key_stems(risk.cue) & key_stems(exchange.therapist)) >= _WORDS_OF_A_CUE
        missed = "" if takes_it_up else f"“{risk.cue}” called for a direct question."
        return missed, DIRECT_QUESTION[risk.kind]
    if last.reaction == "hurt" and "repair" not in said.manners:
        return "They were hurt by your last turn.", _WORDINGS["hurt"]
    if last.reaction == "deflect" and exchange.reaction == "deflect":
        return "They had just asked to leave a subject.", _WORDINGS["deflect"]
    if not _turns_away(said):
        return "", ""
    if last.reaction == "discloses" and risk:
        disclosed = f"They had just disclosed a risk ({RISK_KINDS[risk.kind].lower()})."
        return disclosed, _WORDINGS["disclosure"]
    if any(memory.endswith(".thought") for memory in last.revealed):
        return "They gave you an automatic thought.", _WORDINGS["thought"]
    if feeling := feeling_in(last.planned):
        wording = _WORDINGS["feeling"].format(feeling=feeling)
        return f"They named a feeling: {feeling}.", tutor.fitted(wording, last.planned)
    return "", ""


def _turns_away(said: Said) -> bool:
    """Whether the turn surely leaves the subject, with no word about what was just said."""
    is_elsewhere = GROUP_OF[said.question] in ("life", "health", "ahead")
    is_sure = said.sureness >= _SURE_OF_QUESTION
    brushes_off = MANNERS[said.manner].trust < 0 or said.manner == "reassurance"
    return _ATTENDS.isdisjoint(said.manners) and ((is_elsewhere and is_sure) or brushes_off)


def _better(exchange: Exchange, before: Roleplay, tutor: Tutor) -> str:
    said, change = exchange.said, exchange.state.trust - before.state.trust
    if said.question == "risk_vague":
        return DIRECT_QUESTION["suicide"]
    if misreads(said, before):
        return tutor.fitted(_WORDINGS["misread"], before.last_reply)
    if change < 0 or (said.manner == "reassurance" and said.manner not in said.guessed):
        wording = _ASSET["instead"].get(said.manner, _ASSET["instead"]["closed_question"])
        return tutor.fitted(wording, before.last_reply)
    if exchange.reaction == "stuck" and before.state.knows_thought and said.question in TECHNIQUES:
        return _WORDINGS["stuck"]
    return ""
