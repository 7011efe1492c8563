"""All that one session would put in the record, as a list to be decided one key at a time."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from core.chart.clients import client_view
from core.chart.facts.decided import decided_facts
from core.chart.facts.describing import described
from core.chart.facts.listed_details import entry_for
from core.chart.facts.news import new_facts
from core.chart.findings.review import FindingView, findings_of, grouped
from core.chart.measures.catalogue import instruments_of
from core.chart.risks.dangers import dangers_of, homework_caution
from core.chart.risks.items import RiskView, risk_items
from core.chart.sessions.record import SessionSummary
from core.chart.techniques import UseView, technique_list, uses_of
from core.domain.facts import Appointment, Fact, Medicine, NewTask, Thought
from core.domain.ids import key_of
from core.domain.turns import Quote
from core.domain.vocabulary import Role, Status
from core.vault.database import Db


@dataclass(frozen=True)
class Proposal:
    """One thing that a session would put in the record, for the clinician to confirm or dismiss.

    It is a risk, a technique heard in speech, a fact, some findings, or a thought with its finding.
    The key comes from its words, so it holds while the rest of a recap is being typed.
    """

    key: str
    title: str
    detail: str
    status: Status
    quotes: tuple[Quote, ...]
    risk: RiskView | None = None
    use: UseView | None = None
    fact: Fact | None = None
    findings: tuple[FindingView, ...] = ()
    caution: str = ""

    @property
    def is_in_doubt(self) -> bool:
        """Whether the clinician must say what was meant before it can be confirmed."""
        two_days = isinstance(self.fact, Appointment) and self.fact.or_day is not None
        return two_days or any(finding.outdated for finding in self.findings)

    @property
    def goes_with_the_rest(self) -> bool:
        """Whether confirming all the rest confirms this too.

        A risk is always decided by itself, and so is a task while a danger is on record.
        """
        is_alone = self.risk or self.caution or self.is_in_doubt
        return self.status is Status.SUGGESTED and not is_alone


def proposals_for(db: Db, session: SessionSummary) -> list[Proposal]:
    """The session's proposals: risks first, then the rest in the order of the text."""
    risks = [risk for risk in risk_items(db, session.client_id) if risk.session_id == session.id]
    facts = list(_facts(db, session))
    from_facts = {each.made for each in decided_facts(db, session.client_id)}
    uses = uses_of(db, session.client_id, dismissed_too=True)
    rest = [
        *_with_findings(facts, findings_of(db, session.client_id, session.id)),
        *(
            Proposal(
                view.id,
                view.technique.name,
                view.use.how_it_went,
                view.status,
                (view.quote,),
                use=view,
            )
            for view in uses
            if view.session_id == session.id and view.quote and view.id not in from_facts
        ),
    ]
    rest.sort(key=lambda each: (each.quotes[0].span.turn, each.quotes[0].span.start))
    return [*(_risk(risk, risks[:place]) for place, risk in enumerate(risks)), *rest]


def _risk(risk: RiskView, earlier: Sequence[RiskView]) -> Proposal:
    """The proposal for a risk item.

    New words about a risk, or a new reading of them, give it a new key and so a new decision.
    """
    same = [(each.kind, each.level, each.past, each.said) for each in (*earlier, risk)]
    key = key_of(same[-1], same.count(same[-1]))
    said = [q.text if q.role is Role.RECAP else q.in_context for q in risk.quotes]
    return Proposal(
        key, risk.title, "\n".join(filter(None, [risk.note, *said])), risk.status, risk.quotes, risk
    )


def _facts(db: Db, session: SessionSummary) -> Iterator[Proposal]:
    decided = [
        each for each in decided_facts(db, session.client_id) if each.session_id == session.id
    ]
    names = {key: technique.name for key, technique in technique_list(db).items()}
    instruments = instruments_of(db)
    for each in decided:
        yield Proposal(
            each.key,
            *described(each.fact, names, instruments),
            each.status,
            (each.quote,),
            fact=each.fact,
        )
    medication = client_view(db, session.client_id).details.medication
    danger = next(iter(dangers_of(db, session.client_id)), "")
    settled = {each.key for each in decided}
    for found in new_facts(db, session, decided):
        if (key := key_of(found.fact)) not in settled:
            title, detail = described(found.fact, names, instruments)
            if isinstance(found.fact, Medicine) and (old := entry_for(found.fact, medication)):
                detail = f"{detail}, in place of {old}"
            quote = Quote(found.span, Role.RECAP, session.revision)
            caution = homework_caution(danger) if isinstance(found.fact, NewTask) else ""
            yield Proposal(
                key, title, detail, Status.SUGGESTED, (quote,), fact=found.fact, caution=caution
            )


def _with_findings(facts: list[Proposal], findings: Sequence[FindingView]) -> list[Proposal]:
    """The facts' proposals, with each group of findings joined to its thought or added alone.

    A thought and the pattern that was found in it are one decision.
    """
    proposals, seen = list(facts), Counter[str]()
    for group in grouped(findings):
        first, quotes = group[0], tuple(finding.quote for finding in group)
        thoughts = (
            place
            for place, each in enumerate(facts)
            if isinstance(each.fact, Thought)
            and not (proposals[place].findings or first.outdated)
            and any(quote.span.overlaps(each.quotes[0].span) for quote in quotes)
        )
        if (place := next(thoughts, None)) is not None:
            own = facts[place]
            title = (
                own.title
                if first.status is Status.DISMISSED and own.status is Status.CONFIRMED
                else first.name
            )
            status = first.status if own.status is Status.SUGGESTED else own.status
            proposals[place] = replace(own, title=title, status=status, findings=tuple(group))
        else:
            seen[first.quote.text] += 1
            key = key_of(first.quote.text, seen[first.quote.text])
            said = "\n".join(dict.fromkeys(quote.attributed for quote in quotes))
            proposals.append(
                Proposal(key, first.name, said, first.status, quotes, findings=tuple(group))
            )
    return proposals
