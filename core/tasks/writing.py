"""Has the wording model write a line from a few turns. No line leaves here unchecked.

The model cleans up a client's words in the first person, and code reports them. Asked to report
them itself, a small model guesses who "he" is, and joins facts with causes that nobody gave.
"""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from enum import StrEnum

import assets
from core.domain.turns import Turn
from core.tasks.support import SUPPORT, fault_in, spoken
from core.tasks.toolkit import Toolkit
from core.text.english.pronouns import HE, SELF, SHE
from core.text.english.risk_words import names_risk
from core.text.english.second_person import addressed
from core.text.english.sentences import sentences
from core.text.english.third_person import reported
from core.text.english.trim import as_sentence, trim
from core.text.english.words import FRAMES, NEGATIONS, keywords, words_of
from models.errors import ContextFull, ModelMissing
from models.values import Classifier, Listener, Prompt, Writer

# The tasks that a model can earn.
NOTES, BRIDGE, PARAPHRASE = "notes", "bridge", "paraphrase"
_ASSET = assets.toml("writing.toml")
_GLOSS = re.compile(rf", (?:{'|'.join(_ASSET['glosses'])})\b[^.]*(?=\.)")
_TO_THE_THERAPIST = re.compile(r"\b(to|with|for|see|meet|tell|call|ring|text|show|let) you\b")
_MOST_TOKENS = 80
_FEWEST_KEYWORDS = 2


class Style(StrEnum):
    REPORT = "report"
    INTERVENTION = "intervention"
    PLAN = "plan"
    PLAIN = "plain"
    BRIDGE = "bridge"
    TIDY = "tidy"


def _as_a_step(promise: str) -> str:
    """What an "I will" promises. It is made to the therapist, so that is who "you" is."""
    clause = reported(_TO_THE_THERAPIST.sub(r"\1 the therapist", promise))
    return clause.partition(" will ")[2].removeprefix("be willing to ")


_IN_ITS_PERSON: dict[Style, Callable[[str], str]] = {
    Style.REPORT: reported,
    Style.PLAN: _as_a_step,
    Style.BRIDGE: reported,
    Style.PLAIN: addressed,
    Style.INTERVENTION: str,
}


@dataclass(frozen=True)
class Scribe:
    """A wording model, and the checker that reads all that it writes."""

    writer: Writer
    checker: Classifier

    def line(self, style: Style, cited: Sequence[Turn], listener: Listener = str) -> str | None:
        """The model's sentences up to the first that fails a check; None if there are none.

        A clinician's own sentence is tidied whole or not at all.
        """
        answer = ""
        with suppress(ContextFull):
            answer = _GLOSS.sub("", self.writer.write(_prompt(style, cited), listener) or "")
        written = [answer[start:end] for start, end in sentences(answer)]
        if style is Style.TIDY:
            return answer if written and all(self._passes(s, cited) for s in written) else None
        telling = [sentence for sentence in written if not _is_a_filler(sentence)]
        leads, line = _ASSET["styles"][style]["leads"], []
        for lead, clause in zip(
            leads, map(_IN_ITS_PERSON[style], map(trim, telling)), strict=False
        ):
            # The checker reads each sentence alone, so each gets the lead that says who spoke.
            if not (clause and self._passes(as_sentence(leads[0] + clause), cited)):
                break
            line.append(as_sentence(lead + clause))
        return None if any(map(_takes_back, telling[len(line) :])) else " ".join(line) or None

    def agreement(self, cited: Sequence[Turn], listener: Listener = str) -> float:
        """How sure the model is that a next step was agreed in these turns."""
        return self.writer.choose(_prompt("agreement", cited), ("Yes", "No"), listener)["Yes"]

    def _passes(self, sentence: str, cited: Sequence[Turn]) -> bool:
        return not (
            names_risk(sentence)
            or not SELF.isdisjoint(words_of(sentence))
            or _guesses_a_gender(sentence, cited)
            or fault_in(sentence, cited, self.checker)
        )


def scribe_for(task: str, toolkit: Toolkit) -> Scribe | None:
    """The wording model with its checker, if both are installed and it has earned the task."""
    writer = toolkit.writer_for(task)
    with suppress(ModelMissing):
        return Scribe(writer, toolkit.classifier(SUPPORT)) if writer else None
    return None


def _prompt(style: str, cited: Sequence[Turn]) -> Prompt:
    plan = _ASSET["styles"][style]
    brief = _ASSET["briefs"][plan["brief"]]
    said = spoken([replace(turn, text=trim(turn.text) or turn.text) for turn in cited])
    return Prompt(
        brief["instruction"],
        tuple(map(tuple, brief["examples"])),
        f"{said}\n{plan['ask']}" if "ask" in plan else said,
        _MOST_TOKENS,
        grammar=f"root ::= {plan['opening']} [^\\n]+" if "opening" in plan else "",
        background=True,
    )


def _is_a_filler(sentence: str) -> bool:
    is_slight = len(keywords(sentence)) < _FEWEST_KEYWORDS
    return is_slight and "i" not in words_of(sentence) and not _takes_back(sentence)


def _takes_back(sentence: str) -> bool:
    """Whether the sentences before this one might mislead without it."""
    words, is_slight = words_of(sentence), len(keywords(sentence)) < _FEWEST_KEYWORDS
    return words[:1] == ["but"] or (is_slight and not (NEGATIONS | FRAMES).isdisjoint(words))


def _guesses_a_gender(sentence: str, cited: Sequence[Turn]) -> bool:
    """Whether the line has a "he" or "she" that nobody used. It is mostly a guess at the client."""
    written, said = {*words_of(sentence)}, {*words_of(spoken(cited))}
    return any(written & {*person} and not said & {*person} for person in (HE, SHE))
