"""Word errors, facts, speakers and doubts, by the code that the app runs."""

import json
import wave
from collections import Counter
from contextlib import closing
from pathlib import Path

import numpy as np

from benchmarks.speech.scoring import Words, errors, kept_facts, seconds_by_speaker
from core.domain.turns import speakers
from core.reading.speech.doubts import doubts_in
from core.reading.speech.hints import hint_for
from core.reading.speech.whole_sound import STRETCH, as_dictated, heard_in, turns_in
from core.tasks.toolkit import LocalToolkit
from models.speech.values import RATE, Samples


def sound_of(file: Path) -> Samples:
    with wave.open(str(file)) as sound:
        return np.frombuffer(sound.readframes(sound.getnframes()), np.int16)


def stretches(sound: Samples) -> list[Samples]:
    return np.split(sound, range(STRETCH * RATE, len(sound), STRETCH * RATE))


def truth_of(file: Path) -> dict:
    return json.loads(file.with_suffix(".json").read_text(encoding="utf-8"))


def hint_of(truth: dict) -> str:
    known = (truth.get("name", ""), truth.get("medication", ""))
    return hint_for(*known, dictated=truth["kind"] == "dictation")


def measure(folder: Path) -> None:
    counts = Counter[str]()
    with closing(LocalToolkit()) as toolkit:
        spellings = toolkit.store.speech().with_name("normalizer.json")
        words = Words(json.loads(spellings.read_text(encoding="utf-8")))
        for file in sorted(folder.glob("*.wav")):
            truth = truth_of(file)
            heard = [*heard_in(stretches(sound_of(file)), toolkit.ears(), hint_of(truth))]
            kind, turns = truth["kind"], turns_in(heard)
            phrases = [phrase for each in heard for phrase in each.phrases]
            counts[f"{kind}: files"] += 1
            if kind == "noise":
                counts["noise: words"] += sum(len(phrase.words) for phrase in phrases)
                continue
            is_dictated = kind == "dictation"
            said = words(truth.get("text") or " ".join(turn["text"] for turn in truth["turns"]))
            got = words(" ".join(t.text for t in (as_dictated(turns) if is_dictated else turns)))
            counts[f"{kind}: words"] += len(said)
            counts[f"{kind}: word errors"] += errors(said, got)
            counts[f"{kind}: people counted right"] += len(speakers(turns)) == 2 - is_dictated
            counts[f"{kind}: words marked"] += len(doubts_in([w for p in phrases for w in p.words]))
            if is_dictated:
                facts = truth["facts"]
                kept = kept_facts(said, got, [words(fact["phrase"]) for fact in facts])
                counts.update(f"{fact['kind']}: facts" for fact in facts)
                counts.update(f"{f['kind']}: right" for f, k in zip(facts, kept, strict=True) if k)
            else:
                right, spoken = seconds_by_speaker(truth["turns"], phrases, turns_in(heard, 2))
                counts["conversation: seconds to the right speaker"] += round(right)
                counts["conversation: seconds of words"] += round(spoken)
    for name, count in sorted(counts.items()):
        print(name, count, flush=True)
