"""Every shape of ours that is stored as JSON, with its version.

A field with a default can simply be added. Any other change needs an upgrade from the version
before. A test pins the fields of each version.
"""

from typing import Annotated, Any

import assets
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
    names = dict(enumerate(_stages_in_version_one(course["protocol"])))
    endings = {names[int(n)]: ending for n, ending in course["endings"].items() if int(n) in names}
    return course | {"stage": names.get(course["stage"]), "endings": endings}


def _stages_in_version_one(protocol: str) -> list[str]:
    """The stages of a shipped protocol as they then were, or of the clinician's own as they are."""
    if protocol in _SHIPPED_IN_VERSION_ONE:
        return _SHIPPED_IN_VERSION_ONE[protocol].split()
    files = {file.stem: file.name for file in assets.path("protocols", "staged").glob("*.toml")}
    if protocol not in files:
        return []
    return [stage["key"] for stage in assets.toml("protocols", "staged", files[protocol])["stages"]]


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
