"""The model-led planner: the model reads the session, picks an allowed move, and words it."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import groupby

import assets
from core.domain.vocabulary import CONCERN_NAMES, Role
from core.guided import by_model, engine
from core.guided.intentions import Policy
from core.guided.planning.allowed import is_safe
from core.guided.protocols import ENGINE, MOVES
from core.guided.reply_check import broken_rule, is_sound, states_as_fact
from core.guided.suggestion import Suggestion
from core.guided.working_memory import Briefing, Working
from core.reading.coach import is_true_to
from core.reading.passages import THERAPISTS_CONTEXT
from core.tasks.toolkit import COACH, Toolkit
from core.text.english.stemming import stems
from core.text.english.words import keywords
from models.errors import ContextFull
from models.values import Passage, Prompt, Writer

PLANNING = "planning"
_ASKED = assets.toml("protocols", "prompts.toml")
_LETTERS = "ABCD"
# The rules' first choice stands unless the model clearly prefers another.
_CLEARLY = 0.6
_READ_AS_A_MOVE = 0.5
_MOST_TOKENS = 48
_STATEMENT = r'"You" [^.?!"\n]+ "."'
# A question that opens in any other way tends to be an opinion with "does it?" on the end.
_OPENINGS = "What How When Where Who Which Can Could Is Are Do Have Would If".split()
_QUESTION = '" " (' + " | ".join(f'"{word}"' for word in _OPENINGS) + r') [^.?!\n]+ "?"'
_OPEN_QUESTION = r'" " ("What" | "How") [^.?!\n]+ "?"'


@dataclass(frozen=True)
class ModelLed:
    """A planner that does as much as the wording model has earned, and no more."""

    toolkit: Toolkit
    policy: Policy = engine.usual_policy

    def __call__(self, working: Working, briefing: Briefing) -> list[Suggestion]:
        offered = engine.all_that_fit(working, briefing, self.policy)
        best = self.best_of(offered, working, briefing)
        return [best, *(each for each in offered if each.move != best.move)][: engine.MOST_OFFERED]

    def best_of(
        self, offered: Sequence[Suggestion], working: Working, briefing: Briefing
    ) -> Suggestion:
        if not _is_open_to_a_model(offered[0], working, briefing):
            return offered[0]
        if writer := self.toolkit.writer_for(PLANNING):
            with suppress(ContextFull):
                return planned(offered, working, briefing, writer, self.toolkit)
        return by_model.reworded(offered[0], working, self.toolkit)


def planned(
    offered: Sequence[Suggestion],
    working: Working,
    briefing: Briefing,
    writer: Writer,
    toolkit: Toolkit,
) -> Suggestion:
    """The move that the model picks, in its own words if they pass every check."""
    prompt = _conversation(working, briefing)
    chosen = offered[0] if offered[0].binding else _chosen(offered, working, prompt, writer)
    if MOVES[chosen.move].verbatim:
        return chosen
    plan = chosen.plans[0]
    # Beside a loss or a real problem, or where a number is wanted, the question stays authored.
    keeps_question = bool(working.path) or MOVES[chosen.move].tests or "?" not in plan
    if chosen.move in ENGINE.only_listen:
        ask, question = _ASKED["follow"], _OPEN_QUESTION
    elif keeps_question:
        ask, question = _ASKED["reflect"], ""
    else:
        ask, question = _ASKED["word"].format(plan=plan), _QUESTION
    grammar = f"root ::= {_STATEMENT} {question}"
    written = writer.write(
        replace(prompt, text=f"{prompt.text}\n\n{ask}", max_tokens=_MOST_TOKENS, grammar=grammar)
    )
    words = (written or "").replace("'", "’") + ("" if question else f" {plan}")
    if written is None or not _passes(words, plan, working, briefing, toolkit):
        return chosen
    return replace(chosen, wordings=[words, *chosen.wordings], by_model=True)


def _is_open_to_a_model(first: Suggestion, working: Working, briefing: Briefing) -> bool:
    """Words about risk, danger and repair stay authored."""
    heard = working.last_heard
    is_fixed = first.guidance or (first.binding and MOVES[first.move].verbatim)
    is_in_danger = briefing.danger_in(working) and not working.may_test
    return heard.screened and not (is_fixed or heard.risks or is_in_danger)


def _conversation(working: Working, briefing: Briefing) -> Prompt:
    """The session so far. It only ever grows at the end, so that no turn is read twice."""
    runs = groupby(working.so_far, key=lambda line: line.role)
    turns = [" ".join(line.text for line in run).replace("’", "'") for _, run in runs]
    if working.so_far[0].role is Role.THERAPIST:
        turns.insert(0, _ASKED["arrives"])
    record = (
        caption.format(briefing.facts[fact])
        for fact, caption in _ASKED["record"].items()
        if fact in briefing.facts
    )
    instruction = " ".join([_ASKED["instruction"], *record, *briefing.case_form[:4]])
    return Prompt(instruction, tuple(zip(turns[::2], turns[1::2], strict=False)), turns[-1])


def _chosen(
    offered: Sequence[Suggestion], working: Working, prompt: Prompt, writer: Writer
) -> Suggestion:
    options = dict(zip(_LETTERS, offered, strict=False))
    if len(options) == 1:
        return offered[0]
    listed = "\n".join(f"{letter}. {each.plans[0]}" for letter, each in options.items())
    held = working.concern if working.path or working.may_test else None
    # It is named only here. Asked to reflect, a model would say it back in place of the last turn.
    in_hand = f"({CONCERN_NAMES[held.kind]} is in hand: {held.words})\n\n" if held else ""
    ask = in_hand + _ASKED["choose"].format(options=listed.replace("’", "'"))
    odds = writer.choose(replace(prompt, text=f"{prompt.text}\n\n{ask}"), [*options])
    return next((options[letter] for letter in odds if odds[letter] >= _CLEARLY), offered[0])


def _passes(words: str, plan: str, working: Working, briefing: Briefing, toolkit: Toolkit) -> bool:
    *said, client = (line.text for line in working.so_far)
    checker = toolkit.classifier("dialogue")
    if broken_rule(words, client, plan, said, may_ask_anew=True):
        return False
    # A reflection that shares no word with the client's has made something up.
    if {*stems(keywords(client))}.isdisjoint(stems(keywords(words.replace(plan, "")))):
        return False
    if "thought" in working.told and states_as_fact(words, plan):
        return False
    # The checker takes a loss or a real problem, said back, for agreement with a dark thought.
    if working.path:
        if not is_true_to(client, words, toolkit.classifier(COACH)):
            return False
    elif not is_sound(words, client, checker):
        return False
    [scores] = checker.classify([Passage(THERAPISTS_CONTEXT, words)])
    made = (key for key, p in scores.labels["move"].items() if p >= _READ_AS_A_MOVE)
    return plan in words or all(is_safe(key, working, briefing) for key in made if key in MOVES)
