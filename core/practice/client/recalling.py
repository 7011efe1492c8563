"""Reactions that draw on the client's life: its answers, people and memories."""

import re
from collections.abc import Sequence

from core.domain.case import MEMORY_KINDS, Event, Memory
from core.domain.interviewing import GROUP_OF, GROUPS
from core.practice.client.reaction import Reaction
from core.practice.client.retrieval import (
    closeness,
    events_named,
    key_stems,
    people_named,
    retrieve,
    untold,
)
from core.text.english.pronouns import THIRD_PERSONS, any_of

_CLEARLY_CLOSER, _ON_THE_SUBJECT, _ANSWERS_IT = 0.12, 0.35, 0.45
_KEY_WORD = 0.04
_AS_A_STORY = ("how", "thought", "emotion", "behaviour", "body")
_POINTS_BACK = re.compile(any_of(THIRD_PERSONS, "subject", "object"), re.IGNORECASE)
POINTS_TO_THE_SUBJECT = re.compile(r"\b(?:that|this|it|going)\b")
# Who is asked after, and the question that covers them if the case has no such person.
_KINDS_OF_PEOPLE = {
    "family": r"mum(?:my)?|mom|mother|dad(?:dy)?|father|parent|brother|sister|sibling|aunt(?:ie)?"
    r"|gran(?:ny)?|grand\w+|uncle|cousin",
    "partner": "partner|wife|husband|boyfriend|girlfriend|spouse|ex",
    "children": "son|daughter|kid|child|children",
    "work": "boss|manager|colleague|co-?worker|supervisor|tutor",
    "friends": "friend|mate|neighbou?r",
}
_ABOUT_PEOPLE = ("family", "friends")


def answer(reaction: Reaction, question: str) -> None:
    """Answers a question about the client's life, health or problem.

    It draws a first answer, then what there is to add, then a memory on the same subject.
    """
    state, unsaid = reaction.state, reaction.unsaid_answers(question)
    if question in _ABOUT_PEOPLE and people_named(reaction.case, reaction.said.sentence):
        describe_person(reaction)
        return
    state.subject, state.event = question, ""
    answers = reaction.case.answers[question]
    scores = closeness(reaction.said.sentence, answers, reaction.embedder)
    best = answers[scores.index(max(scores))]
    if unsaid:
        reaction.give(question, unsaid[0])
        if best in unsaid[1:] and max(scores) - scores[0] >= _CLEARLY_CLOSER:
            reaction.give(question, best)
    elif not (reaction.said.manner == "open_question" and _bring_up(reaction, _on(reaction))):
        reaction.say_again(best)


def go_on(reaction: Reaction) -> bool:
    """Says the next thing about the present subject, if there is one."""
    state = reaction.state
    if event := _event_in_mind(reaction):
        for memory in filter(reaction.is_open, untold(event, _AS_A_STORY, state.revealed)):
            reaction.recall(memory)
            return True
    elif GROUP_OF.get(state.subject) in ("life", "health", "risk", "problem", "change"):
        for line in reaction.unsaid_answers(state.subject)[:1]:
            reaction.give(state.subject, line)
            reaction.fixed |= GROUP_OF[state.subject] == "risk"
            return True
    elif not state.subject:
        answer(reaction, "problem" if state.session == 1 else "mood")
        return True
    if GROUP_OF.get(state.subject) == "risk":
        return False
    recent = _recent(reaction) if event or GROUP_OF.get(state.subject) == "problem" else []
    related = _on(reaction)
    nearness = closeness(reaction.last_reply, [each.what for each in related], reaction.embedder)
    follows = [
        each for each, near in zip(related, nearness, strict=True) if near >= _ON_THE_SUBJECT
    ]
    return _bring_up(reaction, follows) or _bring_up(reaction, recent)


def tell_more(reaction: Reaction) -> None:
    if not _go_to_what_is_named(reaction) and not go_on(reaction):
        reaction.phrase("no_more", "nothing")


def give_example(reaction: Reaction) -> None:
    if _go_to_what_is_named(reaction):
        return
    asks_what_happened = "happened" in reaction.said.sentence and _event_in_mind(reaction)
    if asks_what_happened and go_on(reaction):
        return
    on_subject = [event for event in _on(reaction) if event.stage == "recent"]
    if not (_bring_up(reaction, on_subject) or _bring_up(reaction, _recent(reaction))):
        known = [e for e in _recent(reaction) if reaction.is_open(Memory(e, "what"))]
        reaction.recall(Memory((known or _recent(reaction))[0], "what"))


def look_back(reaction: Reaction) -> None:
    """Recalls the earlier event that the question touches, or else what led to the one in mind."""
    event = _event_in_mind(reaction)
    earlier = [each for each in reaction.case.events if each.stage != "recent" and each != event]
    named = [
        each for each in events_named(reaction.case, reaction.said.sentence) if each in earlier
    ]
    roots = {
        cause for each in ([event] if event else _recent(reaction)) for cause in each.caused_by
    }
    for match in retrieve(named, ("what",), reaction.said.sentence, reaction.embedder)[:1]:
        if match.closeness >= _ON_THE_SUBJECT:
            reaction.recall(match.memory)
            return
    if not _bring_up(reaction, [each for each in reversed(earlier) if each.id in roots]):
        reaction.phrase("deflect", "deflect")


def tell_the_lesson(reaction: Reaction) -> None:
    """Says what the event in mind left the client with, which is the thought that they had then."""
    if reaction.after_deflection:
        reaction.phrase("deflect", "deflect")
    elif event := _event_in_mind(reaction):
        reaction.recall(Memory(event, "thought"))
    elif not _answer_from_anywhere(reaction):
        reaction.phrase("no_words", "unsure")


def give_detail(reaction: Reaction, kind: str) -> None:
    """Gives one detail of an event: when, where, who or how, or what was thought, felt or done."""
    state, event = reaction.state, _event_meant(reaction)
    if reaction.after_deflection and (event is None or event.id == state.event):
        reaction.phrase("deflect", "deflect")
        return
    on_the_problem = GROUP_OF.get(state.subject, "problem") not in ("life", "health", "risk")
    if event:
        if event.id != state.event and f"{event.id}.what" not in state.revealed:
            reaction.recall(Memory(event, "what"))
        if reaction.kind != "deflect":
            reaction.recall(Memory(event, kind))
    elif kind == "when" and on_the_problem:
        answer(reaction, "onset")
    elif on_the_problem and (recent := _open(reaction, _recent(reaction))):
        reaction.recall(Memory(recent[0], "what"))
        reaction.recall(Memory(recent[0], kind))
    elif kind == "thought" and on_the_problem:
        reaction.say_thought()
    elif not _answer_from_anywhere(reaction):
        reaction.phrase("no_words" if kind in _AS_A_STORY else "unsure", "unsure")


def describe_person(reaction: Reaction) -> None:
    case, sentence = reaction.case, reaction.said.sentence
    people = people_named(case, sentence)
    kinds = [k for k, who in _KINDS_OF_PEOPLE.items() if re.search(rf"\b(?:{who})s?\b", sentence)]
    if not people and not kinds:
        people = people_named(case, reaction.text)
    if not people and not kinds and _POINTS_BACK.search(sentence):
        lately = (f"{e.planned} {e.therapist}" for e in reversed(reaction.roleplay.exchanges[-2:]))
        people = people_named(case, " ".join(lately))
    about = " ".join(person.about for person in people[:1])
    detail, near = _closest(reaction, case.details)
    if near >= max(
        _ANSWERS_IT, closeness(sentence, [about], reaction.embedder)[0] + _CLEARLY_CLOSER
    ):
        reaction.lines.append(detail)
        return
    if not people:
        answer(reaction, kinds[0]) if kinds else reaction.phrase("nobody", "unsure")
        return
    person = people[0]
    theirs = [event for event in case.events if person.name in event.people]
    if person.about not in reaction.roleplay.client_words:
        reaction.lines.append(person.about)
        reaction.state.subject, reaction.state.event = person.name, ""
    elif not _bring_up(reaction, theirs):
        reaction.say_again(person.about)


def answer_anything(reaction: Reaction) -> None:
    """Answers a question of no known kind from the case, or has the client say that they cannot."""
    if not reaction.said.sentence:
        reaction.phrase("lost", "unsure")
    elif _asks_for_more(reaction):
        tell_more(reaction)
    elif not _answer_from_anywhere(reaction):
        if people_named(reaction.case, reaction.said.sentence):
            describe_person(reaction)
        else:
            reaction.phrase("unsure", "unsure")


def _asks_for_more(reaction: Reaction) -> bool:
    """Whether an open question begins the session, or only points at the present subject."""
    sentence = reaction.said.sentence
    is_vague = POINTS_TO_THE_SUBJECT.search(sentence) and len(key_stems(sentence)) <= 2
    return "open_question" in reaction.said.manners and bool(is_vague or not reaction.last_reply)


def _answer_from_anywhere(reaction: Reaction) -> bool:
    case, sentence = reaction.case, reaction.said.sentence
    everyday = (key for group in ("life", "health", "problem") for key in GROUPS[group])
    lines = [line for key in everyday for line in case.answers[key]]
    line, near = _closest(
        reaction, [*case.details, *lines, *(p.about for p in case.people), *case.tangents]
    )
    found = retrieve(events_named(case, sentence), MEMORY_KINDS, sentence, reaction.embedder)
    if found and found[0].closeness >= max(_ANSWERS_IT, near):
        event = found[0].memory.event
        known = f"{event.id}.what" in reaction.state.revealed
        reaction.recall(found[0].memory if known else Memory(event, "what"))
    elif near >= _ANSWERS_IT:
        reaction.lines.append(line)
    else:
        return False
    return True


def _closest(reaction: Reaction, lines: Sequence[str]) -> tuple[str, float]:
    """The line not yet said that is closest to the question, and its score.

    One that shares a key word with the question gains by it.
    """
    sentence, said = reaction.said.sentence, reaction.roleplay.client_words
    fresh, wanted = [line for line in lines if line not in said], key_stems(sentence)
    scores = closeness(sentence, fresh, reaction.embedder)
    scored = (
        (line, s + _KEY_WORD * (1 if wanted & key_stems(line) else -1))
        for line, s in zip(fresh, scores, strict=True)
    )
    return max(scored, key=lambda pair: pair[1], default=("", 0))


def _go_to_what_is_named(reaction: Reaction) -> bool:
    """Turns to another event, or a person, that the question names. Returns whether it did."""
    event = _event_meant(reaction)
    if event and event.id != reaction.state.event:
        reaction.recall(Memory(event, "what"))
        return True
    sentence = reaction.said.sentence
    if not event and (people := people_named(reaction.case, sentence)):
        if people[0].about in reaction.roleplay.client_words:
            return False
        describe_person(reaction)
        return True
    return False


def _event_meant(reaction: Reaction) -> Event | None:
    """The event that the therapist names, or else the one in mind."""
    in_mind, named = _event_in_mind(reaction), events_named(reaction.case, reaction.text)
    if in_mind in named:
        return in_mind
    found = retrieve(named, ("what",), reaction.text, reaction.embedder)
    # It takes more to leave the subject, and more again to touch one that is still closed.
    for match in found:
        needed = _ON_THE_SUBJECT
        if in_mind:
            needed += 0.1
        if not reaction.is_open(match.memory):
            needed += 0.1
        if match.closeness >= needed:
            return match.memory.event
    return in_mind


def _event_in_mind(reaction: Reaction) -> Event | None:
    return next((each for each in reaction.case.events if each.id == reaction.state.event), None)


def _on(reaction: Reaction) -> list[Event]:
    subject = reaction.state.subject
    return [e for e in reversed(reaction.case.events) if subject in (*e.topics, *e.people)]


def _recent(reaction: Reaction) -> list[Event]:
    """The case's recent events, latest first."""
    return [event for event in reversed(reaction.case.events) if event.stage == "recent"]


def _open(reaction: Reaction, events: list[Event]) -> list[Event]:
    return [event for event in events if reaction.is_open(Memory(event, "what"))]


def _bring_up(reaction: Reaction, events: list[Event]) -> bool:
    """Opens an untold event if trust allows: one that follows the conversation, or the first."""
    fresh = [e for e in _open(reaction, events) if f"{e.id}.what" not in reaction.state.revealed]
    words = f"{reaction.last_reply} {reaction.text}"
    found = retrieve(fresh, ("what",), words, reaction.embedder)
    if found:
        fits = found[0].closeness >= _ANSWERS_IT
        reaction.recall(found[0].memory if fits else Memory(fresh[0], "what"))
    return bool(fresh)
