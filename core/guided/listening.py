"""The models' reading of one line of a guided session. Safety's detectors go first."""

from collections.abc import Sequence
from dataclasses import replace

from core.brief.search import retrieve
from core.domain.guided_course import Concern, Flag, Heard, Line
from core.domain.turns import Span, Turn
from core.domain.vocabulary import DANGER_RISK, ConcernKind, Coverage, Level, Role
from core.guided.completion import completion
from core.guided.protocols import ASK_SUICIDE, MOVES
from core.guided.working_memory import Working
from core.reading.detectors.detecting import detect
from core.reading.detectors.flags import Screening
from core.reading.listener import PLAIN_ANSWER, Listened, as_thought, listen_to
from core.reading.passages import THERAPISTS_CONTEXT, passages_of, turn_answered
from core.reading.risk.flags import RiskFlag, risks_in_last_turn
from core.reading.skills import read_sentences
from core.reading.statements import Statement, record
from core.tasks.toolkit import LISTENER, Toolkit
from core.text.english.feelings import feelings_named
from core.text.english.negation import denials
from core.text.english.risk_words import names_risk, names_suicide, shows_preparation
from core.text.english.sentences import sentences
from core.text.english.trim import trim
from core.text.english.words import keywords, numbers, words_of
from models.values import Passage, packed

_SURE_OF_SECTION, _SURE_OF_MOVE, _SURE_OF_INSIGHT, _SURE_OF_TYPE = 0.5, 0.7, 0.8, 0.3
_TURNS_OF_CONTEXT = 6
_RECALLS, _FEWEST_KEYWORDS_RECALLED = 0.6, 2
_THOUGHTS = ("thought", "rule", "core")
_HOPEFUL = ("response", "change", "coping")


def listen(working: Working, toolkit: Toolkit | None, memories: Sequence[Statement] = ()) -> Line:
    """The next line to reflect on, with what the models make of it. It may be given no models."""
    line = working.lines[working.reflected]
    if toolkit is None:
        unread = Heard(concern=_given_as_the_thought(working, line.text))
        return line.model_copy(update={"heard": unread if line.role is Role.CLIENT else None})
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
    if screening.coverage is Coverage.OTHER_LANGUAGE:
        return Heard()
    text, question = exchange[-1].text, exchange[0].text if exchange[1:] else ""
    listened, risks = (
        listen_to(text, question, toolkit.classifier(LISTENER)),
        _risks(working, toolkit),
    )
    heard = Heard(
        screened=screening.coverage is Coverage.WHOLE,
        reply=listened.beside_a_danger if working.danger else listened.reply,
        tone=listened.tone,
        risks=risks,
        concern=_concern(listened, risks, screening),
        covers=_covers(listened, risks, f"{question} {text}"),
    )
    if _is_a_new_danger(heard, working):
        span = Span(working.reflected, 0, len(text), text)
        heard.risks.append(Flag(kind=DANGER_RISK, span=span, likely=False))
    if heard.alerts:
        return heard
    if listened.reply == PLAIN_ANSWER:
        heard.concern = heard.concern or _given_as_the_thought(working, text)
    recorded = record(exchange, toolkit)
    statements = [s for s in recorded if s.role is Role.CLIENT]
    heard.after = _just_done([s for s in recorded if s.role is Role.THERAPIST], screening)
    if not working.is_led:
        heard.asked, heard.manner = _what_was_asked(question, toolkit)
    heard.facts = _facts(statements, heard.concern, listened.feeling, text)
    parts = [placed.passage.text for placed in passages_of(exchange) if placed.role is Role.CLIENT]
    dialogue, embedder = toolkit.classifier("dialogue"), toolkit.embedder()
    heard.completion = completion(working.current.criterion, parts, dialogue, embedder)
    heard.embedding = packed(embedder.embed(parts).mean(0))
    heard.memory = _recalled(statements, memories)
    return heard


def _concern(listened: Listened, risks: Sequence[Flag], screening: Screening) -> Concern | None:
    voiced = listened.concern
    if voiced is None or (voiced.kind, voiced.is_sure) != (ConcernKind.DANGER, True):
        for flag in (flag for flag in risks if flag.kind == DANGER_RISK and flag.likely):
            return Concern(kind=ConcernKind.DANGER, words=flag.span.quote)
    is_a_thought = voiced is not None and voiced.kind is ConcernKind.TESTABLE
    if voiced is None or (is_a_thought and any(flag.likely for flag in risks)):
        return None
    # Words that may be a risk are for the clinician to judge.
    is_sure = voiced.is_sure and not (is_a_thought and risks)
    typed = (flag for flag in screening.distortions if flag.confidence >= _SURE_OF_TYPE)
    best = max(typed, key=lambda flag: flag.confidence, default=None)
    return Concern(
        kind=voiced.kind, words=voiced.words, sure=is_sure, distortion=best.type if best else None
    )


def _given_as_the_thought(working: Working, text: str) -> Concern | None:
    """The answer to a question about the thought, as a concern of no sure kind."""
    if working.last_move and MOVES[working.last_move].seeks == "thought" and keywords(text):
        return Concern(kind=ConcernKind.TESTABLE, words=as_thought(text), sure=False)
    return None


def _covers(listened: Listened, risks: Sequence[Flag], exchange: str) -> list[str]:
    """The safety topics answered. Only plain words, with no doubt raised, settle suicide."""
    is_plain = names_risk(exchange) and not any(flag.kind == "suicide" for flag in risks)
    return [topic for topic in listened.covers if topic != "suicide" or is_plain]


def _is_a_new_danger(heard: Heard, working: Working) -> bool:
    """Whether the record would otherwise not hear of this danger."""
    is_sure = heard.concern and heard.concern.kind is ConcernKind.DANGER and heard.concern.sure
    is_flagged = any(flag.kind == DANGER_RISK for flag in heard.risks)
    return bool(is_sure and not is_flagged and not working.danger)


def _risks(working: Working, toolkit: Toolkit) -> list[Flag]:
    """The present risks in the line, read with the turns before it so that hints join up."""
    now = working.reflected
    # An earlier alert in the window would drown out whatever is said now, and a false one recur.
    heard = ((n, line.heard) for n, line in enumerate(working.so_far) if line.heard)
    alerts = (n for n, each in heard if each.alerts or each.was_cleared)
    first = max(now - _TURNS_OF_CONTEXT, max(alerts, default=-1) + 1)
    turns = working.turns()[first : now + 1]
    flags, whole = [], Span.cut(turns, now - first, 0, len(turns[-1].text))
    found = risks_in_last_turn(turns, toolkit, faintest=working.has_disclosed_suicide)
    for risk in (risk for risk in found if not risk.past):
        is_alert = _interrupts(risk, working)
        # A line may make an alert of earlier hints, and say little itself.
        otherwise = [whole] if risk.level is Level.ALERT else []
        spans = [span for span in risk.spans if span.turn == whole.turn] or otherwise
        flags += [Flag(kind=risk.kind, span=replace(s, turn=now), likely=is_alert) for s in spans]
    return flags


def _interrupts(risk: RiskFlag, working: Working) -> bool:
    was_asked = working.last_move in (ASK_SUICIDE, "ask_suicide_gently")
    is_primed = was_asked or working.has_disclosed_suicide or shows_preparation(risk.span.quote)
    if risk.kind == "suicide" and is_primed:
        return True  # After that question, a disclosure or a preparation, any doubt is followed up.
    # Being watched or threatened is easily read as imagining it, or as making the threat.
    is_explained = working.danger and risk.kind in ("psychosis", "harm_to_others")
    return risk.level is Level.ALERT and not (is_explained and not names_risk(risk.span.quote))


def _just_done(by_therapist: Sequence[Statement], screening: Screening) -> str:
    sure = {s.section for s in by_therapist if s.sections[s.section] >= _SURE_OF_SECTION}
    explained = "intervention" in sure and screening.skills.get(0) in ("information", "advice")
    if sure & {"homework", "plan"}:
        return "homework"
    return "explanation" if explained else ""


def _what_was_asked(turn: str, toolkit: Toolkit) -> tuple[str, str]:
    """The kind of question and the manner of the turn's last sentence that has any substance."""
    parts = [turn[start:end] for start, end in sentences(turn)]
    last = [part for part in parts if len(keywords(part)) > 1][-1:] or parts[-1:]
    for read in read_sentences(last, toolkit.classifier("practice")):
        return read[-1].question if read[-1].sureness >= _SURE_OF_SECTION else "", read[-1].manner
    return "", ""


def _facts(
    statements: Sequence[Statement], concern: Concern | None, feeling: str, text: str
) -> dict[str, str]:
    facts = {}
    for s in statements:
        is_hopeful = s.section in _HOPEFUL
        enough = (
            _SURE_OF_INSIGHT
            if is_hopeful or s.section in (*_THOUGHTS, "goal")
            else _SURE_OF_SECTION
        )
        # "I've not done much" tells of the week's change too, and must not be praised.
        doubtful = concern or (s.section == "change" and denials(words_of(s.gist)))
        if s.sections.get(s.section, 0) >= enough and s.keywords and not (is_hopeful and doubtful):
            facts[s.section] = trim(s.gist).rstrip(".")
    is_anothers = feelings_named(text) and not feeling
    unwanted = ("none", "thought", "emotion" if is_anothers else "")
    facts = {fact: words for fact, words in facts.items() if fact not in unwanted}
    if feeling:
        facts |= {"feeling": feeling, "emotion": feeling}
    if concern and concern.kind is ConcernKind.TESTABLE:
        facts["thought"] = concern.words
    return facts


def _recalled(statements: Sequence[Statement], memories: Sequence[Statement]) -> str:
    """Something close that the client said in an earlier session."""
    own = [
        m
        for m in memories
        if m.role is Role.CLIENT
        and m.section in (*_THOUGHTS, "response", "coping")
        # One rating is close to any other, and says nothing by itself.
        and not numbers(m.gist)
        and len(keywords(m.gist)) >= _FEWEST_KEYWORDS_RECALLED
        and "?" not in m.gist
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
