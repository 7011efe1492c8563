"""Reads a session once with the detectors, for distortions, skills and techniques."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace

from core.domain.turns import Span, Turn, require_roles
from core.domain.vocabulary import Coverage, Role
from core.reading.detectors.distortions import distortions_among
from core.reading.detectors.flags import Screening, TechniqueFlag
from core.reading.detectors.reads import Read, read_all
from core.reading.passages import PASSAGE_BYTES, PlacedPassage, passages_of
from core.tasks.toolkit import Toolkit
from core.text.english.risk_words import names_risk
from core.text.english.shorthand import risk_spelled_out
from core.text.english.words import is_backchannel
from models.values import Classifier, Passage

_TECHNIQUE_THRESHOLD, _ASKS_RISK = 0.85, 0.5
# A stray name or interjection in another language does not make a session "partly analysed".
_FOREIGN_LETTERS_THAT_MATTER = 10


def detect(turns: Sequence[Turn], toolkit: Toolkit) -> Screening:
    """What the detectors find. Risk has its own readers."""
    require_roles(turns)
    classifier = toolkit.classifier("detectors")
    placed = [each for each in passages_of(turns) if not _is_a_clients_nod(each)]
    everything = _with_shorthand_as_english(read_all(placed, classifier), classifier)
    reads = [read for read in everything if read.scores.english]
    screening = Screening(_coverage([r for r in everything if r.placed.role is not Role.LEFT_OUT]))
    if screening.coverage is Coverage.OTHER_LANGUAGE:
        return screening
    about_client = [read for read in reads if read.placed.role in (Role.CLIENT, Role.RECAP)]
    by_clinician = [read for read in reads if read.placed.role in (Role.THERAPIST, Role.RECAP)]
    screening.distortions, screening.ranking = distortions_among(about_client, toolkit)
    screening.techniques = _techniques(by_clinician)
    screening.skills = _skills([read for read in reads if read.placed.role is Role.THERAPIST])
    screening.risk_questions = [read.placed.span for read in by_clinician if _asks_risk(read)]
    return screening


def _is_a_clients_nod(placed: PlacedPassage) -> bool:
    return placed.role is Role.CLIENT and not placed.lead and is_backchannel(placed.span.quote)


def _with_shorthand_as_english(reads: list[Read], classifier: Classifier) -> list[Read]:
    foreign = (read.placed.span.quote for read in reads if not read.scores.english)
    plain = {quote: words for quote in foreign if (words := risk_spelled_out(quote)) != quote}
    scores = classifier.classify([Passage("", words[:PASSAGE_BYTES]) for words in plain.values()])
    english = {quote for quote, each in zip(plain, scores, strict=True) if each.english}
    return [
        replace(read, scores=replace(read.scores, english=True))
        if read.placed.span.quote in english
        else read
        for read in reads
    ]


def _coverage(reads: list[Read]) -> Coverage:
    letters: Counter[bool] = Counter()
    longest_foreign = 0
    for read in reads:
        size = len(read.placed.span.quote.encode())
        letters[read.scores.english] += size
        if not read.scores.english:
            longest_foreign = max(longest_foreign, size)
    if letters[False] > 9 * letters[True]:
        return Coverage.OTHER_LANGUAGE
    return Coverage.PART if longest_foreign > _FOREIGN_LETTERS_THAT_MATTER else Coverage.WHOLE


def _asks_risk(read: Read) -> bool:
    # The record will say that risk was asked about, so the words must plainly be about it.
    is_named = names_risk(read.placed.span.quote)
    return is_named and read.scores.labels["asks_risk"]["yes"] >= _ASKS_RISK


def _techniques(reads: list[Read]) -> list[TechniqueFlag]:
    """The clearest passage for each technique delivered."""
    clearest: dict[str, tuple[float, Span]] = {}
    for read in reads:
        for technique, p in read.scores.labels["technique"].items():
            if technique != "none" and p >= clearest.get(technique, (_TECHNIQUE_THRESHOLD,))[0]:
                clearest[technique] = (p, read.placed.span)
    return [TechniqueFlag(span, technique) for technique, (_, span) in clearest.items()]


def _skills(reads: list[Read]) -> dict[int, str]:
    votes: dict[int, dict[str, float]] = defaultdict(lambda: defaultdict(float))
    for read in reads:
        for skill, p in read.scores.labels["skill"].items():
            votes[read.placed.span.turn][skill] += p * len(read.placed.span.quote)
    return {turn: max(vote, key=vote.__getitem__) for turn, vote in votes.items()}
