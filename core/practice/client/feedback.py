"""What a trainee is told about one turn: the skill, its effect, a missed cue, better words."""

import assets
from core.domain.interviewing import GROUP_OF, HURTFUL, MANNERS, REFLECTIVE, UNCOVERS
from core.domain.roleplay import Exchange, Feedback, Roleplay
from core.domain.vocabulary import RISK_KINDS
from core.practice.client.rapport import FITS
from core.text.english.feelings import feeling_in

_ASSET = assets.toml("practice", "coaching.toml")
STAGES: dict[str, list[str]] = _ASSET["stages"]
DIRECT_QUESTION: dict[str, str] = _ASSET["direct_question"]
_WORDINGS: dict[str, str] = _ASSET["wordings"]
_ATTENDS = {*REFLECTIVE, "empathy", "normalising", "affirmation", "repair"}
_OUTCOMES = {
    "discloses": "Because you asked directly, they told you.",
    "deflect": "They were not ready to speak of that.",
    "stuck": "They could not use this yet.",
    "shift": "Their belief loosened a little.",
    "belief": "They went a step deeper.",
    "unsure": "They did not know what to do with the question.",
}


def feedback_on(exchange: Exchange, before: Roleplay) -> Feedback:
    missed, better = _missed_cue(exchange, before)
    return Feedback(
        skill=" and ".join(MANNERS[m].title for m in exchange.said.manners[:2]).capitalize(),
        effect=_effect(exchange, before),
        missed=missed,
        better=better or _better(exchange, before),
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


def _effect(exchange: Exchange, before: Roleplay) -> str:
    said, change = exchange.said, exchange.state.trust - before.state.trust
    if said.question == "risk_vague":
        return "A roundabout question about risk invites a no."
    if GROUP_OF[said.question] == "risk" and change >= 0:
        manner = "A plain, respectful question about risk costs no trust."
    elif said.repeats and said.manner not in HURTFUL and said.manner != "neutral":
        manner = "You had said this before, so it added nothing."
    elif said.manner in REFLECTIVE and said.fit < FITS:
        manner = "It did not match what they had said."
    elif said.manner in ("challenge", "advice") and change >= 0:
        manner = "They were ready for it, so it cost no trust."
    elif said.manner == "closed_question" and change < 0:
        manner = "So many closed questions in a row felt like a form."
    elif MANNERS[said.manner].trust > 0 and change <= 0:
        manner = "It made no difference to their trust."
    else:
        manner = MANNERS[said.manner].effect
    opened = "They told you something new." if exchange.revealed else ""
    return " ".join(filter(None, (manner, _OUTCOMES.get(exchange.reaction, opened))))


def _missed_cue(exchange: Exchange, before: Roleplay) -> tuple[str, str]:
    """What the client's last reply offered that this turn passed by, and words that take it up."""
    if not before.exchanges:
        return "", ""
    last, said, risk = before.exchanges[-1], exchange.said, before.case.risk
    if last.gives_cue and risk and not {*said.questions} & {*UNCOVERS[risk.kind]}:
        return f"“{risk.cue}” called for a direct question.", DIRECT_QUESTION[risk.kind]
    on_risk = GROUP_OF[said.question] == "risk"
    attends = on_risk or bool({*said.manners} & _ATTENDS)
    if last.reaction == "discloses" and risk and not attends:
        disclosed = f"They had just disclosed a risk ({RISK_KINDS[risk.kind].lower()})."
        return disclosed, "Thank you for telling me. Can we make a plan together to keep you safe?"
    if last.reaction == "hurt" and "repair" not in said.manners:
        return "They were hurt by your last turn.", _WORDINGS["hurt"]
    if last.reaction == "deflect" and exchange.reaction == "deflect":
        return "They had just asked to leave a subject.", _WORDINGS["deflect"]
    if attends or GROUP_OF[said.question] in ("moment", "change", "rating"):
        return "", ""
    if any(memory.endswith(".thought") for memory in last.revealed):
        return "They gave you an automatic thought.", _WORDINGS["thought"]
    if feeling := feeling_in(last.planned):
        return f"They named a feeling: {feeling}.", _WORDINGS["feeling"].format(feeling=feeling)
    return "", ""


def _better(exchange: Exchange, before: Roleplay) -> str:
    said, change = exchange.said, exchange.state.trust - before.state.trust
    if said.question == "risk_vague":
        return DIRECT_QUESTION["suicide"]
    if said.manner in REFLECTIVE and said.fit < FITS and before.exchanges:
        return _WORDINGS["misread"]
    if change < 0 or said.manner == "reassurance":
        return str(_ASSET["instead"].get(said.manner, _ASSET["instead"]["closed_question"]))
    if exchange.reaction == "stuck" and before.state.knows_thought:
        return _WORDINGS["stuck"]
    return ""
