"""The models' reading of one line of a guided session. Safety's detectors go first."""

import re
from collections.abc import Sequence
from dataclasses import replace

from core.detectors.flags import Screening
from core.detectors.passages import passages_of, turn_answered
from core.detectors.screen import screen
from core.memory.recording import Statement, record
from core.memory.search import retrieve
from core.protocols.catalog import ASK_SUICIDE, BOUNDARIES, MOVES
from core.protocols.completion import completion
from core.protocols.working_memory import Flag, Heard, Line, Working
from core.safety.escalation import names_suicide
from core.toolkit import Toolkit
from core.transcripts.turns import Turn
from core.vocabulary import Coverage, Role
from core.wording.trim import trim
from models.values import Passage, Scores

_SURE_OF_SECTION, _SURE_OF_MOVE, _SURE_OF_REPLY, _SURE_OF_BOUNDARY = 0.6, 0.7, 0.8, 0.5
_RECALLS = 0.6
_THOUGHTS = ("thought", "rule", "core")
_SHORT_REPLY_WORDS = 30
_THOUGHT_LEAD = re.compile(
    r"^(?:that |like )?(?:I (?:just |keep |kept |was |am )?"
    r"(?:think|thought|thinking|feel like|felt like)(?: that)?,? )?",
    re.IGNORECASE,
)


def listen(working: Working, toolkit: Toolkit | None, memories: Sequence[Statement] = ()) -> Line:
    """The next line to reflect on, with what the models make of it. It may be given no models."""
    line = working.lines[working.reflected]
    if toolkit is None:
        return line.model_copy(update={"heard": Heard() if line.role is Role.CLIENT else None})
    if line.role is Role.THERAPIST:
        return (
            line if line.move else line.model_copy(update={"move": _move_made(line.text, toolkit)})
        )
    question = turn_answered(working.turns(), working.reflected)
    exchange = [Turn("", Role.THERAPIST, question)] * bool(question) + [
        Turn("", line.role, line.text)
    ]
    return line.model_copy(update={"heard": _hear(working, exchange, toolkit, memories)})


def _hear(
    working: Working, exchange: list[Turn], toolkit: Toolkit, memories: Sequence[Statement]
) -> Heard:
    screening = screen(exchange, toolkit.classifier("detectors"))
    risks = [
        Flag(kind=risk.kind, span=replace(risk.span, turn=working.reflected))
        for risk in screening.risks
        if not risk.past
    ]
    heard = Heard(screened=screening.coverage is Coverage.WHOLE, risks=risks)
    if risks or screening.coverage is Coverage.OTHER_LANGUAGE:
        return heard
    passages = [placed.passage for placed in passages_of(exchange) if placed.role is Role.CLIENT]
    dialogue = toolkit.classifier("dialogue")
    statements = [s for s in record(exchange, toolkit) if s.role is Role.CLIENT]
    heard.reply = _reply_kind(dialogue.classify(passages), exchange[-1].text)
    heard.facts, heard.distortion = _facts(statements, screening)
    parts = [passage.text for passage in passages]
    heard.completion = completion(working.current.criterion, parts, dialogue, toolkit.embedder())
    heard.memory = _recalled(statements, memories)
    return heard


def _reply_kind(read: Sequence[Scores], text: str) -> str:
    odds = [scores.labels["reply"] for scores in read]
    if boundary := next(
        (k for each in odds for k in BOUNDARIES if each[k] >= _SURE_OF_BOUNDARY), None
    ):
        return boundary
    kind = max(odds[-1], key=odds[-1].__getitem__)
    # A long turn has said something, whatever else it does.
    stands = len(text.split()) <= _SHORT_REPLY_WORDS or kind in ("asks", "objects")
    return kind if stands and odds[-1][kind] >= _SURE_OF_REPLY else "answers"


def _facts(
    statements: Sequence[Statement], screening: Screening
) -> tuple[dict[str, str], str | None]:
    facts = {
        s.section: trim(s.gist).rstrip(".")
        for s in statements
        if s.sections.get(s.section, 0) >= _SURE_OF_SECTION and s.section != "none" and s.keywords
    }
    flag = max(screening.distortions, key=lambda flag: flag.confidence, default=None)
    thought = (
        flag.span.quote if flag else next((facts[kind] for kind in _THOUGHTS if kind in facts), "")
    )
    if thought:
        facts["thought"] = as_thought(thought)
    return facts, flag.type if flag else None


def as_thought(words: str) -> str:
    return _THOUGHT_LEAD.sub("", trim(words)).strip(' ."“”,')


def _recalled(statements: Sequence[Statement], memories: Sequence[Statement]) -> str:
    """Something close that the client said in an earlier session."""
    own = [
        m
        for m in memories
        if m.role is Role.CLIENT and m.section in (*_THOUGHTS, "response", "coping")
    ]
    for statement in statements:
        for memory in retrieve(own, statement.gist, statement.embedding, 1):
            if memory.embedding @ statement.embedding >= _RECALLS:
                return trim(memory.gist).rstrip(".")
    return ""


def _move_made(text: str, toolkit: Toolkit) -> str | None:
    """For the therapist's own words. A turn's last move is the one that gets the answer."""
    turn = [Turn("", Role.THERAPIST, text)]
    passages = [Passage("therapist:", placed.span.quote) for placed in passages_of(turn)]
    made = [
        key
        for scores in toolkit.classifier("dialogue").classify(passages)
        for key in MOVES
        if scores.labels["move"][key] >= _SURE_OF_MOVE and key != ASK_SUICIDE
    ]
    # Only the risk detector's word counts here, since the record will say that it was asked.
    asked = names_suicide(text) and screen(turn, toolkit.classifier("detectors")).risk_questions
    return ASK_SUICIDE if asked else made[-1] if made else None
