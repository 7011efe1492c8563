"""Puts right a therapist who speaks of a relative that the client lacks, or misnames one."""

import re

from core.domain.case import Case
from core.practice.client.reaction import Reaction
from core.text.english.people import people_in
from core.text.english.words import words_of

_THEIRS = re.compile(r"\b[Yy]our (?P<relation>[\w-]+)(?:,? (?P<name>[A-Z][a-z]+))?")
# The question whose answer says who there really is.
_SET_RIGHT_BY = {
    **dict.fromkeys(("wife", "husband", "boyfriend", "girlfriend"), "partner"),
    **dict.fromkeys(("son", "daughter"), "children"),
    **dict.fromkeys(("brother", "sister"), "family"),
}


def put_right(reaction: Reaction) -> bool:
    """Returns whether there was anything to put right."""
    case = reaction.case
    for found in _THEIRS.finditer(reaction.text):
        relation, name = found["relation"].lower(), found["name"]
        people = [person for person in case.people if relation in person.called]
        if people and name and name.lower() not in words_of(_all_of(case)):
            reaction.phrase("wrong_name", "corrects", called=name)
            reaction.lines.append(people[0].about)
        elif relation in _SET_RIGHT_BY and not people and relation not in people_in(_all_of(case)):
            reaction.phrase("no_such_person", "corrects", relation=relation)
            reaction.lines.append(case.answers[_SET_RIGHT_BY[relation]][0])
        else:
            continue
        reaction.fixed = True
        return True
    return False


def _all_of(case: Case) -> str:
    return case.model_dump_json(exclude={"events"}) + " ".join(
        memory.text for memory in case.memories.values()
    )
