"""Expands a short description into a draft case, in four phases: beliefs, events, facts and
perceptions. Code sets every age, date and link; the model only writes lines."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import date
from typing import Any

import assets
from core.domain.case import FACTS, PERCEPTIONS, Case, Event
from core.domain.errors import Refusal, require_short
from core.domain.interviewing import ANSWERED, GROUPS, QUESTIONS
from core.practice.cases.case_files import case_from, shipped_cases
from core.text.english.risk_words import names_risk
from core.text.english.words import keywords, words_of
from models.progress import Progress
from models.values import Prompt, Writer

TO_WRITE = "(To be written)"
YOUNGEST, OLDEST = 18, 100
_ASSET = assets.toml("practice", "generation.toml")
_TRIES, _TEMPERATURE = 3, 0.7
_WORDS_IN_COMMON = 5
_RECENT_TRUST = (0.6, 0.45, 0.25, 0.2, 0.1)
_TOPICS = {"childhood": "childhood", "adolescence": "education", "adulthood": "work"}
_UNUSABLE = re.compile(r"[<>{}\[\]*#_]|\b(?:description|write|belief|event):", re.IGNORECASE)


@dataclass(frozen=True)
class Outline:
    name: str
    pronouns: str
    age: int
    school: str
    style: str
    description: str


@dataclass
class _Drafter:
    outline: Outline
    writer: Writer
    written: set[str] = field(default_factory=set)

    def line(self, ask: str, shown: Callable[[Case], tuple[str, str]], given: str = "") -> str:
        """Has the model write one line of the case, with lines of shipped cases as examples.

        `shown` gives, for a shipped case, what is given and the line that it has.
        """
        examples = tuple(
            (_request(case.referral, shown(case)[0], ask), shown(case)[1])
            for case in map(shipped_cases().__getitem__, _ASSET["shown"])
        )
        return self.first_good(examples, _request(self.outline.description, given, ask))

    def first_good(self, examples: tuple[tuple[str, str], ...], text: str) -> str:
        taken = self.written | {line for _, line in examples}
        for seed in range(_TRIES):
            prompt = Prompt(
                _ASSET["instruction"],
                examples,
                text,
                60,
                temperature=_TEMPERATURE if seed else 0.0,
                seed=seed,
            )
            line = (self.writer.write(prompt) or "").strip('"“” ')
            if (
                words_of(line)
                and line not in taken
                and not (_UNUSABLE.search(line) or names_risk(line) or self._parrots(line))
            ):
                self.written.add(line)
                return line
        return TO_WRITE

    def _parrots(self, line: str) -> bool:
        """Whether the line echoes the description, which is a small model's answer to anything."""
        described = {*keywords(self.outline.description)}
        return len(described & {*keywords(line)}) >= max(len(described) / 3, _WORDS_IN_COMMON)


def draft_case(outline: Outline, writer: Writer, progress: Progress) -> Case:
    require_sound(outline)
    drafter, year = _Drafter(outline, writer), date.today().year
    progress("Writing beliefs", 0, 0)
    beliefs = _beliefs(drafter)
    personal = {
        key: drafter.line(ask, _of_case("personal", key)) for key, ask in _ASSET["personal"].items()
    }
    progress("Writing life events", 0, 0)
    events = _events(drafter, beliefs["core"], year)
    for phase, kinds in (("Writing facts", FACTS[1:]), ("Writing perceptions", tuple(PERCEPTIONS))):
        for done, (kind, event) in enumerate((k, e) for k in kinds for e in events):
            progress(phase, done, len(kinds) * len(events))
            event[kind] = drafter.line(_ASSET["memories"][kind], _of_event(kind), event["what"])
    return case_from(
        {
            **{
                key: getattr(outline, key) for key in ("name", "pronouns", "age", "school", "style")
            },
            "title": f"A new case: {outline.name}",
            "referral": outline.description,
            "born": year - outline.age,
            "year": year,
            "mood": 4,
            "personal": personal,
            "people": [],
            "beliefs": beliefs,
            "later": _ASSET["later"],
            "answers": _answers(drafter, progress),
            "events": events,
        }
    )


def require_sound(outline: Outline) -> None:
    require_short(outline.description, "A description", 600)
    require_short(outline.name, "A name", 60)
    if not (outline.name.strip() and outline.pronouns.strip() and outline.description.strip()):
        raise Refusal("Give a fictional name, pronouns and a description.")
    if not YOUNGEST <= outline.age <= OLDEST:
        raise Refusal(f"Give an age from {YOUNGEST} to {OLDEST}.")


def _request(description: str, given: str, ask: str) -> str:
    return "\n".join(filter(None, (f"Description: {description}", given, f"Write: {ask}")))


def _of_case(part: str, key: str) -> Callable[[Case], tuple[str, str]]:
    return lambda case: ("", getattr(getattr(case, part), key))


def _of_event(kind: str) -> Callable[[Case], tuple[str, str]]:
    return lambda case: (case.events[-1].what, getattr(case.events[-1], kind))


def _beliefs(drafter: _Drafter) -> dict[str, Any]:
    beliefs = {
        key: drafter.line(ask, _of_case("beliefs", key)) for key, ask in _ASSET["beliefs"].items()
    }
    meaning = drafter.line(
        "In their words, what it would mean if the thought were true",
        lambda case: (case.beliefs.thought, case.beliefs.arrow[0]),
        beliefs["thought"],
    )
    core = beliefs["core"]
    arrow = [meaning, TO_WRITE if core == TO_WRITE else f"That {core.rstrip('.')}, I suppose."]
    return beliefs | {"belief": 80, "distortions": ["overgeneralization"], "arrow": arrow}


def _events(drafter: _Drafter, core: str, year: int) -> list[dict[str, Any]]:
    """Drafts the life events in order, each written knowing the one before, which is its cause."""
    age = drafter.outline.age
    grown = [20 + (age - 21) * third // 3 for third in (1, 2)] if age > 22 else [12, age - 1]
    ages = sorted([6, 9, 11, 14, 16, *grown])
    places = [(each, 0.3 if each == 6 else 0.55) for each in ages] + [
        (age, t) for t in _RECENT_TRUST
    ]
    events: list[dict[str, Any]] = []
    for number, (then, trust) in enumerate(places, start=1):
        stage = _stage(then, age)
        what = drafter.line(
            f"In their words, one thing that happened ({stage}) and fed the belief",
            _an_event_in(stage),
            f"Belief: {core}\nAge: {then}" + (f"\nBefore: {events[-1]['what']}" if events else ""),
        )
        events.append(
            {
                "id": f"event_{number}",
                "title": " ".join(what.split()[:7]).rstrip(".,"),
                "stage": stage,
                "age": then,
                "year": year - age + then,
                "caused_by": [each["id"] for each in events[-1:]],
                "topics": [_TOPICS.get(stage, "problem")],
                "keywords": [word for word in words_of(what) if len(word) > 4][:6],
                "trust": trust,
                "what": what,
            }
        )
    return events


def _stage(then: int, now: int) -> str:
    if then == now:
        return "recent"
    return "childhood" if then <= 12 else "adolescence" if then <= 19 else "adulthood"


def _an_event_in(stage: str) -> Callable[[Case], tuple[str, str]]:
    def shown(case: Case) -> tuple[str, str]:
        event: Event = [each for each in case.events if each.stage == stage][-1]
        return f"Belief: {case.beliefs.core}\nAge: {event.age}", event.what

    return shown


def _answers(drafter: _Drafter, progress: Progress) -> dict[str, list[str]]:
    outline = drafter.outline
    known = _ASSET["risk"] | {"name": f"I'm {outline.name}.", "age": f"I'm {outline.age}."}
    questions = [key for group in ANSWERED for key in GROUPS[group]]
    # The same examples serve every question, so that the model reads them only once.
    examples = tuple(
        (_request(case.referral, "", _answer_to(key)), case.answers[key][0])
        for case, key in zip(
            map(shipped_cases().__getitem__, _ASSET["shown"]),
            ("sleep", "goal", "friends"),
            strict=True,
        )
    )
    answers = {}
    for done, key in enumerate(questions):
        progress("Writing answers", done, len(questions))
        request = _request(outline.description, "", _answer_to(key))
        answers[key] = [known.get(key) or drafter.first_good(examples, request)]
    return answers


def _answer_to(question: str) -> str:
    return f"Their own answer, as “I”, when asked this: {QUESTIONS[question]}"
