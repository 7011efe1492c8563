"""Pairs for DPO: the best and the worst of four candidates for the same turn."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from core.guided.reply_check import checker_context
from core.tasks.toolkit import Toolkit
from core.text.english.words import keywords, words_of
from models.values import Passage, Writer
from training.wording.corpus import Worded

CANDIDATES = 4
_TEMPERATURE = 0.8
_LEAST_MARGIN = 0.15
_AUDIBLE_WORDS = 4
_REFUSED = -1.0


def pairs(turns: Sequence[Worded], writer: Writer, toolkit: Toolkit) -> Iterator[dict[str, str]]:
    for turn in turns:
        prompts = (
            replace(turn.prompt, temperature=_TEMPERATURE if seed else 0.0, seed=seed)
            for seed in range(CANDIDATES)
        )
        candidates = dict.fromkeys(filter(None, map(writer.write, prompts)))
        scores = {
            said: score(turn.model_copy(update={"said": said}), toolkit) for said in candidates
        }
        ranked = sorted(scores, key=scores.__getitem__)
        if ranked and scores[ranked[-1]] - scores[ranked[0]] >= _LEAST_MARGIN:
            asked = {"task": turn.prompt.task, "prompt": turn.prompt.text}
            yield asked | {"chosen": ranked[-1], "rejected": ranked[0]}


def score(turn: Worded, toolkit: Toolkit) -> float:
    """How good a candidate turn is. One that fails a check scores least.

    A client's should be faithful and have a style; a therapist's should be sound, reflect the
    client, and keep to the plan.
    """
    checker = toolkit.classifier("dialogue")
    if turn.fault(checker):
        return _REFUSED
    planned, said = {*keywords(turn.planned)}, {*keywords(turn.said)}
    kept = len(planned & said) / len(planned) if planned else 1
    if turn.seat == "client":
        changed = len({*words_of(turn.said)} ^ {*words_of(turn.planned)})
        for_style = 0.0 if turn.style == "plain" else 0.5 * min(changed / _AUDIBLE_WORDS, 1)
        return kept + for_style
    (read,) = checker.classify([Passage(checker_context(turn.heard), turn.said)])
    reflection = re.split(r"(?<=[.?!]) ", turn.said)[0]
    vectors = toolkit.embedder().embed([turn.heard, reflection])
    return kept + read.labels["sound"]["yes"] + float(vectors[0] @ vectors[1])
