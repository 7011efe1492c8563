"""What a course's recaps give its case form: all of the intake, and then only what is new."""

from collections.abc import Sequence
from dataclasses import replace

from core.documents.selection import Pick, repeats
from core.domain.document import Heading
from core.reading.statements import Statement

# A later recap adds to these. Any other kind tells only of its own week.
_LASTING = frozenset(
    "background history onset roots strength support coping goal past_risk".split()
)
# Of these the form also gives the latest that there is.
_LATEST = frozenset("impression ideation danger denial risk_view".split())
# What may be brought up to date, and what can do it.
_STATES = frozenset("background problem medication impact".split())
_NEWS = _STATES | {"change"}
_CHANGEABLE = frozenset("sleep work housing medication substances eating".split())
_SAME_SUBJECT = 0.4


def case_facts(heading: Heading, statements: Sequence[Statement]) -> list[Pick]:
    """The recap statements for a case form's heading: the intake, updated, then later additions.

    `statements` come from recaps, oldest first. The first session's are the intake.
    """
    own = [Pick(s, 1, order) for order, s in enumerate(statements) if s.section in heading.draws_on]
    intake = [pick for pick in own if pick.statement.session_id == statements[0].session_id]
    later = own[len(intake) :]
    picks = [_up_to_date(pick, statements) for pick in intake]
    added: list[Pick] = []
    for pick in reversed(later):
        kind, session_id = pick.statement.section, pick.statement.session_id
        is_latest = kind in _LATEST and session_id == later[-1].statement.session_id
        is_known = any(repeats(pick.statement, known.statement) for known in (*picks, *added))
        if is_latest or (kind in _LASTING and not is_known and len(added) < heading.most):
            added.insert(0, pick)
    return picks + added


def _up_to_date(pick: Pick, statements: Sequence[Statement]) -> Pick:
    old = pick.statement
    newer = (new for new in reversed(statements) if new.day != old.day and _updates(new, old))
    return replace(pick, statement=new, supersedes=old) if (new := next(newer, None)) else pick


def _updates(new: Statement, old: Statement) -> bool:
    """Whether the new statement replaces the old one.

    Only a statement on one subject is replaced, since a list of symptoms would lose the rest.
    """
    if not (old.section in _STATES and new.section in _NEWS and len(old.topics) == 1):
        return False
    (topic,) = old.topics
    if "medication" in (old.section, new.section):
        return old.section == new.section and old.keywords[0] in new.keywords
    alike = float(new.embedding @ old.embedding) >= _SAME_SUBJECT
    return topic in _CHANGEABLE and topic in new.topics and alike
