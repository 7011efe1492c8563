"""What a draft is made from: statements, and ready-made entries from parts of the record."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date

from core.documents.for_the_client import PARTS, phrases
from core.documents.thought_chains import thought_chains
from core.documents.written import Written
from core.domain.document import Entry, Heading, Kind, Origin, Source
from core.domain.ids import key_of
from core.domain.turns import Quote, Span, Turn
from core.domain.vocabulary import BUILT_IN_TECHNIQUES, DISTORTIONS, RISK_KINDS, Level, Role
from core.reading.analysis import Analysis
from core.reading.quotes import quote_of, risk_question
from core.reading.risk.flags import RiskFlag
from core.reading.statements import Statement
from core.text.english.risk_words import names_risk
from core.text.english.sentences import sentences
from core.text.english.trim import as_sentence, quoted, trim

_SKILL_LINES = {
    "open_question": "Explored with open questions.",
    "reflection": "Used reflective listening.",
    "affirmation": "Affirmed the client's efforts.",
}
_FEWEST_USES = 2
# Words, each with the id of its session.
Flagged = Sequence[tuple[str | None, Span]]


@dataclass
class Material:
    """The statements and ready-made entries that one document is drafted from.

    `parts` is by name, as templates give it after an "@". `thoughts` and `risks` find the flagged
    words, which few drafts need. A note has a `recap`.
    """

    statements: Sequence[Statement]
    parts: dict[str, list[Entry]] = field(default_factory=dict)
    thoughts: Callable[[], Flagged] = tuple
    risks: Callable[[], Flagged] = tuple
    recap: Written | None = None

    def statements_for(self, kind: Kind) -> Sequence[Statement]:
        """The statements that this kind of document may draw on.

        A page that the client takes home must not hand them back their worst thoughts. It gets
        only spoken ones that touch no flagged thought or risk, nor a question on risk.
        """
        if kind is not Kind.RELAPSE_PLAN:
            return self.statements
        return [
            each
            for each in self.statements
            if each.role is not Role.RECAP
            and not names_risk(each.question)
            and not touches(each.session_id, each.span, self.thoughts(), self.risks())
        ]

    def may_be_reworded(self, source: Source, kind: Kind) -> bool:
        """Whether the wording model may read these words. It writes nothing about risk.

        Only a note on speech may take in a flagged thought, since it quotes those as well.
        """
        is_heard_for_a_note = kind is Kind.PROGRESS_NOTE and source.role is not Role.RECAP
        thoughts = () if is_heard_for_a_note else self.thoughts()
        flagged = touches(source.session_id, source.span, thoughts, self.risks())
        return not (flagged or names_risk(source.span.quote))

    def still_supports(self, line: Entry, kind: Kind) -> bool:
        """Whether the model could write this line today, after what the clinician has decided."""
        own = line.source
        is_offered = own is not None and (
            own.role is Role.RECAP
            or any((s.session_id, s.span) == (own.session_id, own.span) for s in self.statements)
        )
        return is_offered and all(self.may_be_reworded(source, kind) for source in line.sources)

    def ready_for(self, heading: Heading) -> list[Entry]:
        names = (name[1:] for name in heading.draws_on if name.startswith("@"))
        return [entry for name in names for entry in self.parts.get(name, ())]


def touches(session_id: str | None, span: Span, *flagged: Flagged) -> bool:
    return any(
        key == session_id and span.overlaps(other) for each in flagged for key, other in each
    )


def from_record(text: str, *identity: object, source: Source | None = None) -> Entry:
    return Entry(key_of(*(identity or [text])), text, Origin.RECORD, source)


def source_of(quote: Quote, session_id: str | None = None, day: date | None = None) -> Source:
    return Source(quote.span, quote.role, session_id, day, quote.revision)


def said(quote: Quote, words: str | None = None) -> str:
    """A quote as a note gives it: the client's words in quotation marks, the clinician's bare.

    They are not trimmed unless the caller has done it, since a "Yes," may be the whole point.
    """
    words = as_sentence(words or " ".join(quote.text.split()))
    if quote.role is Role.RECAP:
        return words
    if quote.role is Role.LEFT_OUT:
        return f"In text that was left out: {quoted(words)}"
    if quote.role is Role.OTHER:
        return f"Someone else said {quoted(words)}"
    return (
        f"Asked {quoted(trim(quote.question))} {quoted(words)}" if quote.question else quoted(words)
    )


def risk_line(kind: str, quote: Quote, *, past: bool) -> str:
    return f"{'Past risk' if past else 'Risk'} ({RISK_KINDS[kind].lower()}): {said(quote)}"


def asked_line(quote: Quote) -> str:
    return f"Asked about risk: {said(quote)}" if quote.role is Role.THERAPIST else said(quote)


def thought_line(kind: str, quote: Quote) -> str:
    return f"{DISTORTIONS[kind].name}: {said(quote, trim(quote.text))}"


def skill_lines(turns: Sequence[Turn], skills: Mapping[int, str]) -> Iterator[tuple[str, Span]]:
    """Each skill that the therapist kept using, with a full example of it."""
    counts = Counter(skills.values())
    for skill, line in _SKILL_LINES.items():
        if counts[skill] >= _FEWEST_USES:
            examples = (turn for turn, code in skills.items() if code == skill)
            turn = min(examples, key=lambda index: abs(len(turns[index].text) - 110))
            whole = sentences(turns[turn].text)
            yield line, Span.cut(turns, turn, whole[0][0], whole[-1][1])


def material_from_text(turns: Sequence[Turn], analysis: Analysis) -> Material:
    """The material for drafting from a file outside any vault.

    Nobody has confirmed a finding there, so none is named.
    """
    screening, recap = analysis.screening, Written(analysis.sentences)

    def drafted(text: str, quote: Quote) -> Entry:
        return Entry(key_of(text), text, Origin.DRAFTED, source_of(quote))

    def bare(span: Span) -> Quote:
        # An entry may hold nothing that its quote lacks, and a question could bring in a name.
        return replace(quote_of(turns, span), question="")

    def flagged(risk: RiskFlag) -> str:
        if risk.level is Level.CHECK and not risk.past:
            return f"Worth a look for risk: {said(bare(risk.span))}"
        return risk_line(risk.kind, bare(risk.span), past=risk.past)

    risks = [
        drafted(flagged(risk), bare(risk.span))
        for risk in screening.risks
        if turns[risk.span.turn].role is not Role.RECAP
    ]
    asked = risk_question(turns, screening.risk_questions)
    if asked and asked.role is not Role.RECAP:
        lead = "Asked about risk, answered " if asked.question else ""
        risks.append(drafted(lead + asked_line(bare(asked.span)), asked))
    return Material(
        analysis.statements,
        {
            "risk": risks,
            "chains": list(thought_chains([recap])),
            **{part: list(phrases([recap], mark)) for part, mark in PARTS.items()},
            "techniques": [
                drafted(f"{BUILT_IN_TECHNIQUES[flag.technique]}.", bare(flag.span))
                for flag in screening.techniques
            ],
            "skills": [
                drafted(line, bare(span)) for line, span in skill_lines(turns, screening.skills)
            ],
        },
        lambda: [(None, flag.span) for flag in screening.distortions],
        lambda: [(None, span) for flag in screening.risks for span in flag.spans],
        recap,
    )
