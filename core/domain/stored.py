"""Every shape of ours that is stored as JSON, with its version.

A field with a default can simply be added. Any other change needs an upgrade from the version
before. A test pins the fields of each version.
"""

from typing import Annotated, Any

from core.domain import (
    attempt,
    case,
    document,
    facts,
    guided_course,
    packet,
    recap,
    settings,
    turns,
)
from core.domain.versions import Versioned

_STAGES_IN_VERSION_ONE = {
    "cbt": "assessment questioning restructuring experiment monitoring",
    "first-session": "greet agenda mood update difficulties goals model apply summary homework "
    "feedback",
    "integrative": "exploration insight action",
}


def _with_stages_named(course: dict[str, Any]) -> dict[str, Any]:
    names = dict(enumerate(_STAGES_IN_VERSION_ONE[course["protocol"]].split()))
    endings = {names[int(number)]: ending for number, ending in course["endings"].items()}
    return course | {"stage": names.get(course["stage"]), "endings": endings}


Span = Annotated[turns.Span, Versioned()]
Quote = Annotated[turns.Quote, Versioned()]
Turn = Annotated[turns.Turn, Versioned()]
Sentence = Annotated[recap.Sentence, Versioned()]
Fact = Annotated[facts.Fact, Versioned()]
Template = Annotated[document.Template, Versioned()]
Content = Annotated[document.Content, Versioned()]
Signature = Annotated[document.Signature, Versioned()]
Course = Annotated[guided_course.SavedCourse, Versioned(_with_stages_named)]
Case = Annotated[case.Case, Versioned()]
Attempt = Annotated[attempt.Attempt, Versioned()]
Summary = Annotated[attempt.Summary, Versioned()]
Packet = Annotated[packet.Packet, Versioned()]
Settings = Annotated[settings.Settings, Versioned()]
