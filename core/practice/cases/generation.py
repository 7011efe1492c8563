"""Expands a short description into a draft case: a profile, and then the four phases of beliefs,
events, facts and perceptions. Code sets every age, date and link; the model only writes lines."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date
from typing import Any

from core.domain.case import Case
from core.domain.errors import Refusal, require_short
from core.domain.vocabulary import DISTORTIONS
from core.practice.cases.case_files import case_from
from core.practice.cases.drafter import ASSET, TO_WRITE, Drafter
from core.tasks.toolkit import Toolkit
from core.text.english.people import name_of, people_in
from core.text.english.words import keywords, words_of
from models.progress import Progress

YOUNGEST, OLDEST = 18, 100
_RECENT_TRUST = (0.6, 0.45, 0.25, 0.2, 0.1)
_TOPICS = {"childhood": "childhood", "adolescence": "education", "adulthood": "work"}
_OLDEST_LIVING = 90
Fields = dict[str, Any]


@dataclass(frozen=True)
class Outline:
    name: str
    pronouns: str
    age: int
    school: str
    style: str
    description: str


def draft_case(
    outline: Outline,
    toolkit: Toolkit,
    progress: Progress,
    done: dict[str, str] | None = None,
    keep: Callable[[dict[str, str]], object] = bool,
) -> Case:
    """`keep` is given all that is done after each step. Passed back as `done`, it is not redone."""
    require_sound(outline)
    if (writer := toolkit.writer()) is None:
        raise Refusal("Drafting needs a wording model. Get one under Settings › Models.")
    who = f"You are {outline.name} ({outline.pronouns}), aged {outline.age}. {outline.description}"
    drafter, year = Drafter(who, writer, toolkit, dict(done or {}), keep), date.today().year

    def begin(phase: str) -> None:
        drafter.listener = lambda _: progress(phase, len(drafter.done), ASSET["steps"])
        drafter.listener("")

    begin("Writing the profile")
    answers = _answers(drafter, "profile")
    drafter.sheet += [line for (line,) in answers.values() if line != TO_WRITE]
    people = _people(drafter, year - outline.age, year)
    personal = drafter.lines("personal", **ASSET["personal"])
    begin("Writing beliefs")
    beliefs = _beliefs(drafter)
    begin("Writing life events")
    events = _events(drafter, people, outline.age, year, beliefs["core"])
    for phase in ("facts", "perceptions"):
        begin(f"Writing {phase}")
        for event in events:
            drafter.absent = _absent(people, event["age"], event["year"])
            ask = ASSET[phase]["ask"].format(**event)
            event |= drafter.lines(f"{phase}/{event['id']}", ask, ASSET[phase]["openings"])
    drafter.absent = set()
    begin("Writing answers")
    for group in ("life", "health", "problem", "change", "ahead"):
        answers |= _answers(drafter, group)
    known = ASSET["risk"] | {"name": f"I'm {outline.name}.", "age": f"I'm {outline.age}."}
    return case_from(
        {key: getattr(outline, key) for key in ("name", "pronouns", "age", "school", "style")}
        | {
            "title": f"A new case: {outline.name}",
            "referral": outline.description,
            "born": year - outline.age,
            "year": year,
            "mood": 4,
            "personal": personal,
            "people": people,
            "beliefs": beliefs,
            "later": ASSET["later"],
            "answers": answers | {key: [line] for key, line in known.items()},
            "events": [event | _links(event, people) for event in events],
        }
    )


def require_sound(outline: Outline) -> None:
    require_short(outline.description, "A description", 600)
    require_short(outline.name, "A name", 60)
    if not (outline.name.strip() and outline.pronouns.strip() and outline.description.strip()):
        raise Refusal("Give a fictional name, pronouns and a description.")
    if not YOUNGEST <= outline.age <= OLDEST:
        raise Refusal(f"Give an age from {YOUNGEST} to {OLDEST}.")


def _answers(drafter: Drafter, group: str) -> dict[str, list[str]]:
    """One interview for each group of questions, so that its answers agree."""
    interview: list[tuple[str, str]] = []
    answers = {}
    for key, question in ASSET["questions"][group].items():
        line = drafter.line(f"answers/{key}", question, ASSET["spoken"], interview)
        interview += [(question, line)] if line != TO_WRITE else []
        answers[key] = [line]
    return answers


def _people(drafter: Drafter, born: int, year: int) -> list[Fields]:
    """Parents, a friend, and whoever else the profile speaks of."""
    profile = " ".join([drafter.description, *drafter.sheet])
    spoken_of = people_in(profile)
    people: list[Fields] = []
    for relation, plan in ASSET["people"].items():
        if relation not in spoken_of and not plan.get("always"):
            continue
        ask = ASSET["person"].format(relation=relation)
        name = name_of(relation, profile)
        opening = f"My {relation} is called {f'{name}, and ' if name else ''}"
        about = drafter.line(f"people/{relation}", ask, opening)
        found = re.search(r"is called ([A-Z]\w+)", about)
        if found and all(person["name"] != found[1] for person in people):
            own = min(born + plan["younger_by"], year)
            died = own + _OLDEST_LIVING if year - own > _OLDEST_LIVING else None
            called = [relation, *plan.get("called", ())]
            dates = {"born": own, "died": died}
            people.append({"name": found[1], "called": called, "about": about} | dates)
    drafter.sheet += [f"{person['name']} is my {person['called'][0]}." for person in people]
    return people


def _beliefs(drafter: Drafter) -> Fields:
    written = drafter.lines("beliefs", **ASSET["beliefs"])
    beliefs = {key: written[label].rstrip(".") for key, label in ASSET["belief_labels"].items()}
    thought, core = beliefs["thought"], beliefs["core"]
    drafter.secret = core
    meaning = drafter.line("meaning", ASSET["meaning"].format(thought=thought), "It would mean ")
    drafter.sheet.append(f"I keep thinking, “{thought}.”")
    kinds = {each.name: key for key, each in DISTORTIONS.items()}
    kind = drafter.choice(
        ASSET["distortion"].format(thought=thought, kinds=", ".join(kinds)), [*kinds]
    )
    arrow = [meaning, TO_WRITE if core == TO_WRITE else f"That {core}, I suppose."]
    return beliefs | {"belief": 80, "distortions": [kinds[kind]], "arrow": arrow}


def _events(drafter: Drafter, people: list[Fields], age: int, year: int, core: str) -> list[Fields]:
    """The life events in order. Each is written knowing those before, and the last is its cause."""
    grown = [20 + (age - 21) * third // 3 for third in (1, 2)] if age > 22 else [12, age - 1]
    past = [(then, 0.3 if then == 6 else 0.55) for then in sorted([6, 9, 11, 14, 16, *grown])]
    story: list[tuple[str, str]] = []
    events: list[Fields] = []
    for (then, trust), theme in zip(
        [*past, *((age, trust) for trust in _RECENT_TRUST)], ASSET["themes"], strict=True
    ):
        stage, key = _stage(then, age), f"event_{len(events) + 1}"
        ask = ASSET["event"].format(theme=theme["about"].format(core=core))
        opening = theme.get("opening", f"When I was {then}, ")
        drafter.absent = _absent(people, then, year - age + then)
        what = drafter.line(f"events/{key}", ask, opening, story)
        story += [(ask, what)] if what != TO_WRITE else []
        told = what.removeprefix(opening)
        events.append(
            {
                "id": key,
                "title": " ".join(told.split()[:7]).rstrip(".,"),
                "stage": stage,
                "age": then,
                "year": year - age + then,
                "caused_by": [each["id"] for each in events[-1:]],
                "topics": [_TOPICS.get(stage, "problem")],
                "keywords": [word for word in keywords(told) if len(word) > 3][:6],
                "trust": trust,
                "what": what,
                "when": f"{opening.rstrip(', ')}.",
            }
        )
    return events


def _absent(people: list[Fields], age: int, year: int) -> set[str]:
    """The names of those who were not yet born or, in the client's youth, not yet met."""
    met_later = (p for p in people if age < YOUNGEST and "partner" in people_in(p["called"][0]))
    unborn = (p for p in people if p["born"] > year)
    return {person["name"].lower() for person in (*met_later, *unborn)}


def _stage(then: int, now: int) -> str:
    if then == now:
        return "recent"
    return "childhood" if then <= 12 else "adolescence" if then <= 19 else "adulthood"


def _links(event: Fields, people: list[Fields]) -> Fields:
    """Who was there: those whom the event names, and who were alive then."""
    words = {*words_of(f"{event['what']} {event['who']}")}
    named = (p for p in people if words & {p["name"].lower(), p["called"][0]})
    alive = (p for p in named if p["born"] <= event["year"] <= (p["died"] or event["year"]))
    return {"people": [person["name"] for person in alive]}
