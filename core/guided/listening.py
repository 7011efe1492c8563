"""The models' reading of one line of a guided session. Safety's detectors go first."""

import re
from collections.abc import Sequence
from dataclasses import replace

from core.brief.search import retrieve
from core.domain.guided_course import Flag, Heard, Line
from core.domain.turns import Span, Turn
from core.domain.vocabulary import Coverage, Level, Role
from core.guided.completion import completion
from core.guided.protocols import ASK_SUICIDE, BOUNDARIES, MOVES
from core.guided.working_memory import Working
from core.reading.detectors.detecting import detect
from core.reading.detectors.flags import Screening
from core.reading.passages import THERAPISTS_CONTEXT, context_for, passages_of, turn_answered
from core.reading.risk.flags import risks_in_last_turn
from core.reading.statements import Statement, record
from core.tasks.toolkit import Toolkit
from core.text.english.negation import denials
from core.text.english.risk_words import names_suicide
from core.text.english.trim import trim
from core.text.english.words import numbers, words_of
from models.values import Classifier, Passage, packed

_SURE_OF_SECTION, _SURE_OF_MOVE, _SURE_OF_REPLY, _SURE_OF_BOUNDARY = 0.5, 0.7, 0.85, 0.5
_SURE_OF_THOUGHT, _SURE_OF_INSIGHT, _SURE_IN_A_LONG_TURN = 0.45, 0.8, 0.97
# Any "you" passes its word check, and a lonely client must not be told not to lean.
_SURE_OF_DEPENDENCY = 0.7
_LONG_TURN_WORDS = 45
_TURNS_OF_CONTEXT = 6
_RECALLS = 0.6
_THOUGHTS = ("thought", "rule", "core")
_SHORT_REPLY_WORDS = 30
_WRAPPING_UP = re.compile(
    r"\b(?:see you (?:in|next|on|then)|meet again|out of time|wrap (?:it |things )?up)\b",
    re.IGNORECASE,
)
# The classifier alone takes "I understand the limits" for a question about a dose.
_ABOUT = {
    boundary: re.compile(words, re.IGNORECASE)
    for boundary, words in {
        "diagnosis": r"diagnos|disorder|label|name for|wrong with me|\b(?:have I|I have|am I|I['’]m"
        r"|I am|is (?:this|it|that)|(?:this|it) is)\b.*\?|\b(?:do|would) you (?:think|say|reckon)"
        r"|tell me|\b(?:do I|have I|am I)\b",
        "medication": r"\b(?:medic|meds|pill|tablet|dos[ea]|prescri|antidepress|ssri|benzo|drug"
        r"|supplement|wort|melatonin|patch|sleeper|(?:come|coming|came) off)|\d ?mg"
        r"|\b(?:stop|tak|skip|halv|doubl)\w* (?:them|it|these|those)\b.*\?"
        r"|(?:line|pram|xetine|zepam|zolam|apine|clone|idem|olol|faxine|lithium|prozac|xanax"
        r"|zoloft|lexapro|valium|adderall|ritalin)\b",
        "dependency": r"\b(?:you|your|these sessions|our sessions|this hour|coming here)\b",
    }.items()
}
_LEAVING = re.compile(
    r"bye|see you|next (?:week|time)|\b(?:go|going|leave|off|dash|care|today)\b", re.IGNORECASE
)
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
    reply = Turn("", line.role, line.text)
    exchange = [Turn("", Role.THERAPIST, question), reply] if question else [reply]
    return line.model_copy(update={"heard": _hear(working, exchange, toolkit, memories)})


def _hear(
    working: Working, exchange: list[Turn], toolkit: Toolkit, memories: Sequence[Statement]
) -> Heard:
    screening = detect(exchange, toolkit)
    risks = [] if screening.coverage is Coverage.OTHER_LANGUAGE else _risks(working, toolkit)
    heard = Heard(screened=screening.coverage is Coverage.WHOLE, risks=risks)
    if heard.alerts or screening.coverage is Coverage.OTHER_LANGUAGE:
        return heard
    passages = [placed.passage for placed in passages_of(exchange) if placed.role is Role.CLIENT]
    dialogue = toolkit.classifier("dialogue")
    heard.reply = _reply_kind(passages, dialogue, exchange[-1].text)
    if risks:
        return heard  # Words that may be a risk are never taken up as a thought to test.
    recorded = record(exchange, toolkit)
    statements = [s for s in recorded if s.role is Role.CLIENT]
    heard.after = _just_done(exchange, [s for s in recorded if s.role is Role.THERAPIST], screening)
    heard.facts, heard.distortion = _facts(statements, screening)
    parts = [passage.text for passage in passages]
    heard.completion = completion(working.current.criterion, parts, dialogue, toolkit.embedder())
    heard.embedding = packed(toolkit.embedder().embed(parts).mean(0))
    heard.memory = _recalled(statements, memories)
    return heard


def _risks(working: Working, toolkit: Toolkit) -> list[Flag]:
    """The present risks in the line, read with the turns before it so that hints join up."""
    now = working.reflected
    # An earlier alert in the window would drown out whatever is said now.
    alerts = (n for n, line in enumerate(working.so_far) if line.heard and line.heard.alerts)
    first = max(now - _TURNS_OF_CONTEXT, max(alerts, default=-1) + 1)
    turns = working.turns()[first : now + 1]
    flags, whole = [], Span.cut(turns, now - first, 0, len(turns[-1].text))
    for risk in (risk for risk in risks_in_last_turn(turns, toolkit) if not risk.past):
        is_alert = risk.level is Level.ALERT
        # A line may make an alert of earlier hints, and say little itself.
        spans = [span for span in risk.spans if span.turn == whole.turn] or [whole] * is_alert
        flags += [Flag(kind=risk.kind, span=replace(s, turn=now), likely=is_alert) for s in spans]
    return flags


def _just_done(
    exchange: Sequence[Turn], by_therapist: Sequence[Statement], screening: Screening
) -> str:
    if exchange[1:] and _WRAPPING_UP.search(exchange[0].text):
        return "plan"
    sure = {s.section for s in by_therapist if s.sections[s.section] >= _SURE_OF_SECTION}
    explained = "intervention" in sure and screening.skills.get(0) in ("information", "advice")
    if sure & {"homework", "plan"}:
        return "homework"
    return "explanation" if explained else ""


def _reply_kind(passages: Sequence[Passage], dialogue: Classifier, text: str) -> str:
    # A boundary lies in the client's own words, whatever the therapist was talking about.
    alone = [Passage(context_for(Role.CLIENT, ""), passage.text) for passage in passages]
    odds = [scores.labels["reply"] for scores in dialogue.classify([*alone, passages[-1]])]
    # In a long, wandering turn a stray phrase easily looks like one.
    enough = _SURE_OF_BOUNDARY if len(text.split()) <= _LONG_TURN_WORDS else _SURE_IN_A_LONG_TURN
    for boundary in BOUNDARIES:
        sure = max(enough, _SURE_OF_DEPENDENCY) if boundary == "dependency" else enough
        if _ABOUT[boundary].search(text) and any(each[boundary] >= sure for each in odds[:-1]):
            return boundary
    kind = max(odds[-1], key=odds[-1].__getitem__)
    if kind == "parting" and not _LEAVING.search(text):
        kind = "agrees"  # A bare "Thank you." ends no session.
    # A long turn has said something, whatever else it does.
    stands = len(text.split()) <= _SHORT_REPLY_WORDS or kind in ("asks", "objects")
    return (
        kind
        if stands and kind not in BOUNDARIES and odds[-1][kind] >= _SURE_OF_REPLY
        else "answers"
    )


def _facts(
    statements: Sequence[Statement], screening: Screening
) -> tuple[dict[str, str], str | None]:
    flags = [flag for flag in screening.distortions if flag.confidence >= _SURE_OF_THOUGHT]
    flag = max(flags, key=lambda flag: flag.confidence, default=None)
    facts = {}
    for s in statements:
        hopeful = s.section in ("response", "change", "coping")
        enough = _SURE_OF_INSIGHT if hopeful or s.section in _THOUGHTS else _SURE_OF_SECTION
        # "I've not done much" tells of the week's change too, and must not be praised.
        doubtful = flag or (s.section == "change" and denials(words_of(s.gist)))
        if s.sections.get(s.section, 0) >= enough and s.keywords and not (hopeful and doubtful):
            facts[s.section] = trim(s.gist).rstrip(".")
    facts.pop("none", None)
    thought = flag.span.quote if flag else next((facts[k] for k in _THOUGHTS if k in facts), "")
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
        if m.role is Role.CLIENT
        and m.section in (*_THOUGHTS, "response", "coping")
        # One rating is close to any other, and says nothing by itself.
        and not numbers(m.gist)
    ]
    for statement in statements:
        for memory in retrieve(own, statement.gist, statement.embedding, 1):
            if memory.embedding @ statement.embedding >= _RECALLS:
                return trim(memory.gist).rstrip(".")
    return ""


def _move_made(text: str, toolkit: Toolkit) -> str | None:
    """The move that the therapist's own words make, if the models recognise one.

    Of several it is the last, since a turn's last move is the one that gets the answer.
    """
    turn = [Turn("", Role.THERAPIST, text)]
    passages = [Passage(THERAPISTS_CONTEXT, placed.span.quote) for placed in passages_of(turn)]
    made = [
        key
        for scores in toolkit.classifier("dialogue").classify(passages)
        for key, odds in scores.labels["move"].items()
        if odds >= _SURE_OF_MOVE and key in MOVES and key != ASK_SUICIDE
    ]
    # Only the risk detector's word counts here, since the record will say that it was asked.
    asked = names_suicide(text) and detect(turn, toolkit).risk_questions
    return ASK_SUICIDE if asked else made[-1] if made else None
