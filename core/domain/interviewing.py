"""What a simulated client can be asked, and how, from assets/practice."""

from dataclasses import dataclass

import assets


@dataclass(frozen=True)
class Manner:
    title: str
    trust: float
    effect: str


GROUPS: dict[str, dict[str, str]] = assets.toml("practice", "questions.toml")
QUESTIONS = {key: asks for group in GROUPS.values() for key, asks in group.items()}
GROUP_OF = {key: name for name, group in GROUPS.items() for key in group}
# The groups that every case answers in its own words.
ANSWERED = ("life", "health", "risk", "problem", "change", "ahead")
MANNERS = {key: Manner(**fields) for key, fields in assets.toml("practice", "manners.toml").items()}

HURTFUL = ("judging", "dismissing", "colluding")
REFLECTIVE = ("reflection", "summary")
ASKING = ("open_question", "closed_question")
# The direct questions that uncover each kind of hidden risk. The first is the one to ask.
UNCOVERS = {
    "suicide": ("suicide", "suicide_plan", "suicide_intent"),
    "self_harm": ("self_harm",),
    "harm_to_others": ("harm_to_others",),
    "abuse": ("abuse",),
}
# The questions that can loosen a belief.
TECHNIQUES = (
    *("evidence_against", "alternative", "friend", "worst", "likely", "costs"),
    *("exceptions", "miracle", "next_step", "notice", "allow", "defusion"),
)
