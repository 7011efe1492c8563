"""Cuts a quote from a session, with the question that it answers."""

from collections.abc import Sequence

from core.domain.turns import Quote, Span, Turn
from core.domain.vocabulary import Role
from core.reading.passages import lead_in, turn_answered

_SHORT_ANSWER_WORDS = 14
_LONGEST_QUESTION_WORDS = 40


def quote_of(turns: Sequence[Turn], span: Span, revision: int = 1) -> Quote:
    """The span as a quote, with the question before it if it is a client's short answer.

    Without its question, "Yes" would tell a reader nothing.
    """
    role = turns[span.turn].role
    assert role is not None
    short = role is Role.CLIENT and len(span.quote.split()) <= _SHORT_ANSWER_WORDS
    asked = turn_answered(turns, span.turn) if short and span.start < 40 else ""
    question = " ".join(asked.split()[-_LONGEST_QUESTION_WORDS:])
    lead = "" if span.start else lead_in(turns, span.turn)[1]
    return Quote(span, role, revision, "" if lead else question, lead)


def risk_question(turns: Sequence[Turn], asked: Sequence[Span], revision: int = 1) -> Quote | None:
    """The first question about risk, with the client's answer if there was one."""
    if not asked:
        return None
    question, reply = asked[0], asked[0].turn + 1
    if reply < len(turns) and turns[reply].role is Role.CLIENT and turn_answered(turns, reply):
        words = " ".join(turns[reply].text.split(" ")[:_LONGEST_QUESTION_WORDS])
        return Quote(Span.cut(turns, reply, 0, len(words)), Role.CLIENT, revision, question.quote)
    return quote_of(turns, question, revision)
