"""Every shape of ours that is stored as JSON, with its version.

A term, or a field with a default, can simply be added. Any other change needs an upgrade from the
version before. A test pins the fields of each version.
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

_SHIPPED_IN_VERSION_ONE = {
    "cbt": "assessment questioning restructuring experiment monitoring",
    "first-session": "greet agenda mood update difficulties goals model apply summary homework "
    "feedback",
    "integrative": "exploration insight action",
}


def _with_stages_named(course: dict[str, Any]) -> dict[str, Any]:
    """The course with its stages by name. In the clinician's own protocol, a number stands in."""
    shipped = _SHIPPED_IN_VERSION_ONE.get(course["protocol"], "").split()

    def name(position: int) -> str | None:
        return dict(enumerate(shipped)).get(position) if shipped else str(position)

    endings = {name(int(position)): ending for position, ending in course["endings"].items()}
    return course | {"stage": name(course["stage"]), "endings": endings}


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
