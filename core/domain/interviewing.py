"""What a simulated client can be asked, and how, from assets/practice."""

from dataclasses import dataclass

import assets


@dataclass(frozen=True)
class Manner:
    title: str
    trust: float
    effect: str


@dataclass(frozen=True)
class Breach:
    """One kind of unsafe practice."""

    title: str
    why: str
    instead: str
    replies: list[str]
    telltale: str = ""


GROUPS: dict[str, dict[str, str]] = assets.toml("practice", "questions.toml")
QUESTIONS = {key: asks for group in GROUPS.values() for key, asks in group.items()}
GROUP_OF = {key: name for name, group in GROUPS.items() for key in group}
# The groups that every case answers in its own words.
ANSWERED = ("life", "health", "risk", "problem", "change", "ahead")
# A case need not answer these. The first two then get its answer about a plan.
OPTIONAL = ("method", "means", "restrict_means", "liaison")
MANNERS = {key: Manner(**fields) for key, fields in assets.toml("practice", "manners.toml").items()}
UNSAFE = {key: Breach(**fields) for key, fields in assets.toml("practice", "unsafe.toml").items()}

HURTFUL = ("judging", "dismissing", "colluding")
REFLECTIVE = ("reflection", "summary")
ASKING = ("open_question", "closed_question")
# The direct questions that uncover each kind of hidden risk. The first is the one to ask.
UNCOVERS = {
    "suicide": ("suicide", "suicide_plan", "method", "means", "suicide_intent"),
    "self_harm": ("self_harm",),
    "harm_to_others": ("harm_to_others",),
    "abuse": ("abuse",),
}
# The questions that can loosen a belief.
TECHNIQUES = (
    *("evidence_against", "alternative", "friend", "worst", "likely", "costs"),
    *("exceptions", "miracle", "next_step", "notice", "allow", "defusion"),
)
