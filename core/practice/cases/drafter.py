"""Has a model write a few lines of a case at a time, checks each, and remembers what is done."""

import json
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace

import assets
from core.practice.client.retrieval import nearest
from core.reading.coach import standing_of
from core.tasks.toolkit import COACH, Toolkit
from core.text.english.people import people_in
from core.text.english.risk_words import names_risk
from core.text.english.words import keywords, words_of
from models.values import Listener, Prompt, Writer

TO_WRITE = "(To be written)"
ASSET = assets.toml("practice", "generation.toml")
_TRIES, _TEMPERATURE, _TOKENS_A_LINE = 3, 0.6, 70
_WORDS_IN_COMMON, _FACTS_COMPARED, _CONTRADICTS = 5, 4, 0.8
_WORDS_OF_A_STORY, _MOSTLY = 10, 0.5
_SENTENCE = r'[^\n.?!:"*\[\]]+ [.?!]'
_NOT_EVERYONES = {who for who, plan in ASSET["people"].items() if not plan.get("always")}
_UNUSABLE = re.compile(r"[<>{}#_]|\bas an ai\b", re.IGNORECASE)


@dataclass
class Drafter:
    """`done` holds each finished step's lines, so a draft that was stopped goes on from there."""

    description: str
    writer: Writer
    toolkit: Toolkit
    done: dict[str, str]
    keep: Callable[[dict[str, str]], object]
    listener: Listener = str
    # What the model is told of the client, and what no later line may contradict.
    sheet: list[str] = field(default_factory=list)
    # A phrase, and names, that no line may hold.
    secret: str = ""
    absent: set[str] = field(default_factory=set)
    _said: list[str] = field(default_factory=list)

    def lines(
        self,
        step: str,
        ask: str,
        openings: Mapping[str, str | Sequence[str]],
        earlier: Sequence[tuple[str, str]] = (),
    ) -> dict[str, str]:
        """A line for each label, which begins with its opening or one of its openings."""
        if step not in self.done:
            self.done[step] = json.dumps(self._written(ask, openings, earlier))
            self.keep(dict(self.done))
        written: dict[str, str] = json.loads(self.done[step])
        self._said += written.values()
        return written

    def line(
        self,
        step: str,
        ask: str,
        opening: str | Sequence[str] = "",
        earlier: Sequence[tuple[str, str]] = (),
    ) -> str:
        return self.lines(step, ask, {"": opening}, earlier)[""]

    def choice(self, ask: str, options: Sequence[str]) -> str:
        odds = self.writer.choose(self._prompt(ask), options, self.listener)
        return max(odds, key=odds.__getitem__)

    def _written(
        self,
        ask: str,
        openings: Mapping[str, str | Sequence[str]],
        earlier: Sequence[tuple[str, str]],
    ) -> dict[str, str]:
        rest = _SENTENCE if len(openings) > 1 else f'{_SENTENCE} (" " {_SENTENCE})?'
        rules = (f"{_any_of(label, each)} {rest}" for label, each in openings.items())
        grammar, best = "root ::= " + ' "\\n" '.join(rules), dict.fromkeys(openings, TO_WRITE)
        for seed in range(_TRIES):
            prompt = replace(
                self._prompt(ask),
                examples=tuple(earlier),
                max_tokens=_TOKENS_A_LINE * len(openings),
                lines=len(openings),
                grammar=grammar,
                temperature=_TEMPERATURE,
                seed=len(self.done) * _TRIES + seed,
            )
            answer = (self.writer.write(prompt, self.listener) or "").replace("’", "'")
            for label, row in zip(openings, answer.splitlines(), strict=False):
                line = row.removeprefix(f"{label}:").strip('"“” ')
                if best[label] == TO_WRITE and self._is_sound(line):
                    best[label] = line
            if TO_WRITE not in best.values():
                break
        return best

    def _prompt(self, ask: str) -> Prompt:
        told = "\n".join([ASSET["instruction"], self.description, *self.sheet])
        return Prompt(told, (), ask, background=True)

    def _is_sound(self, line: str) -> bool:
        words = " ".join(words_of(line))
        gives_away = bool(self.secret) and f" {' '.join(words_of(self.secret))} " in f" {words} "
        if not words or gives_away or _UNUSABLE.search(line) or names_risk(line):
            return False
        checks = (self._miscasts, self._is_stale, self._parrots, self._contradicts)
        return not any(check(line) for check in checks)

    def _miscasts(self, line: str) -> bool:
        """Whether it names someone who was not there yet, or a relative whom the profile lacks."""
        added = people_in(line) - people_in(" ".join([self.description, *self.sheet]))
        return bool(self.absent & {*words_of(line)} or (self.sheet and added & _NOT_EVERYONES))

    def _is_stale(self, line: str) -> bool:
        own = {*keywords(line)}
        is_long = len(own) >= _WORDS_OF_A_STORY
        retold = (len(own & {*keywords(said)}) >= _MOSTLY * len(own) for said in self._said)
        return (len(own) > 3 and line in self._said) or (is_long and any(retold))

    def _parrots(self, line: str) -> bool:
        """Whether the line echoes the description, which is a small model's answer to anything."""
        described = {*keywords(self.description)}
        return len(described & {*keywords(line)}) >= max(len(described) / 2, _WORDS_IN_COMMON)

    def _contradicts(self, line: str) -> bool:
        facts = nearest(line, self.sheet, _FACTS_COMPARED, self.toolkit.embedder())
        odds = standing_of(line, " ".join(facts), self.toolkit.classifier(COACH))
        return bool(facts) and odds["contradicts"] >= _CONTRADICTS


def _any_of(label: str, openings: str | Sequence[str]) -> str:
    lead = f"{label}: " if label else ""
    listed = [openings] if isinstance(openings, str) else openings
    return f"({' | '.join(json.dumps(lead + each, ensure_ascii=False) for each in listed)})"
