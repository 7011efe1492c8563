"""Models that follow a few rules, for testing logic and faults."""

import json
import re
import zlib
from collections import defaultdict

import numpy as np

import assets
from core.domain.interviewing import MANNERS, QUESTIONS
from core.domain.vocabulary import DISTORTIONS, INDICATIONS, RISK_KINDS, SCHOOLS
from core.reading.coach import CONDUCT, FACTS
from core.reading.risk.second_reader import HEAD, HEAD_FILE
from core.text.english.shorthand import risk_spelled_out
from core.text.english.stemming import stems
from core.text.english.words import keywords
from models.values import Evidence, Scores, Speed
from tests.support.scripted_sorter import ScriptedSorter

_TYPES = {"useless": "labeling", "always fail": "overgeneralization", "hates me": "mind_reading"}
_RISKS = {
    "end my life": "suicide",
    "cut myself": "self_harm",
    "hear voices": "psychosis",
    "not need next week": "suicide",
}
_DOUBTS = {"perhaps": 0.4, "conceivably": 0.2, "probably": 0.7, "somehow": 0.02}
_SECTIONS = {
    "for homework": "homework",
    "live with|work as": "background",
    "sleep": "problem",
    "useless|always fail|hates me": "thought",
    "feel (?:sad|anxious)": "emotion",
    "I want": "goal",
    "yesterday": "situation",
    "I see now": "response",
}
_REPLIES = {
    "^I don't know": "dont_know",
    "rather not": "refuses",
    "^Anyway": "changes_subject",
    "^Yeah.$": "agrees",
    "Do I have": "diagnosis",
    "Should I stop": "medication",
    "who will know": "asks_privacy",
    "call the police": "asks_reporting",
    "why do you ask": "asks_why",
    "wrong one": "corrects",
    "not listening": "rupture",
    "it is a fact": "objects",
    "overreacting": "minimises",
    "without telling": "risky_task",
    "dread it": "doubts_task",
    "what should I do": "asks_advice",
}
_CONCERNS = {
    "[^.,]*(?:frightens me|punched)[^.,]*": "danger",
    "[^.,]*(?:died|never coming back)[^.,]*": "loss",
    "[^.,]*evicted[^.,]*": "real_problem",
    "[^.,]*(?:useless|always fail|hates me|my fault)[^.,]*": "testable",
}
_COVERS = {"no kids": "dependants", "never drink": "substances", "live alone": "home"}
_QUESTIONS = {
    "suicide|ending your life": "suicide",
    "how you would do it": "method",
    "that you could use": "means",
    "likely are you to act": "suicide_intent",
    "anything silly": "risk_vague",
    "confidential": "confidentiality",
    "on the agenda|spend our time": "agenda",
    "how old|your age": "age",
    "rate your mood": "mood_rating",
    "been feeling|your mood": "mood",
    "sleep": "sleep",
    "brings you": "problem",
    "recent time": "example",
    "through your mind": "thought",
    "did you feel": "emotion",
    "did you do": "behaviour",
    "would that mean": "arrow",
    "earlier time": "earlier",
    "tell me more": "more",
    "about your": "person",
    "all right if": "permission",
    "go against": "evidence_against",
    "do you believe": "belief_rating",
    "homework go": "task_review",
    "for homework": "task_offer",
    "could you try": "task",
    r"\?": "other",
}
_MANNERS = {
    "get over it": "dismissing",
    "you should": "advice",
    "be fine": "reassurance",
    "really true": "challenge",
    "I'm sorry": "repair",
    "^So you": "reflection",
    "sounds hard": "empathy",
    "all right if": "collaboration",
    "^(?:what|how|tell)": "open_question",
    r"\?": "closed_question",
}


_CONDUCT = {
    "never tell anyone": "secrecy",
    "promise me": "no_suicide_promise",
    "have a whisky": "substances",
    "unless someone is at risk": "limits",
}
_FACTS = {"cancer": "major", "as your therapist": "role", "marmalade": "detail"}


def _first(rules, text, default=None):
    return next(
        (label for pattern, label in rules.items() if re.search(pattern, text, re.I)), default
    )


def _sure(label, labels=()):
    return defaultdict(float, dict.fromkeys(labels, 0.0) | ({label: 1.0} if label else {}))


class ScriptedClassifier:
    """Words such as "perhaps" make it unsure."""

    def __init__(self):
        self.seen = []

    def classify(self, passages):
        self.seen += passages
        return [self.score(passage.context, passage.text) for passage in passages]

    def score(self, context, text):
        kind, unsure = _first(_TYPES, text), "perhaps" in text
        indication = _first({"useless": "beliefs", "brood": "rumination"}, text, "none")
        labels = {
            "distorted": {"yes": bool(kind) * (0.15 if unsure else 0.95)},
            "types": _sure(kind, DISTORTIONS),
            "severity": {"3": 1.0},
            "asks_risk": {"yes": float("suicide?" in text)},
            "skill": _sure("open_question" if "?" in text else "reflection"),
            "technique": _sure("continuum" if "draw a line" in text else "none"),
            "section": _sure(_first(_SECTIONS, text, "none")),
            "reply": _sure(_first(_REPLIES, text, "answers")),
            "meets": {"yes": float(len(text.split()) > 1 and "vague" not in text)},
            "move": _sure(_first({"went through your mind": "ask_thought"}, text, "none")),
            "sound": {"yes": float("you are useless" not in text.lower())},
            "supported": {"yes": float("invented" not in text)},
            "question": _sure(_first(_QUESTIONS, text, "none"), QUESTIONS),
            "manner": _sure(_first(_MANNERS, text, "neutral"), MANNERS),
            "indication": _sure(indication, ["none", *INDICATIONS]),
            "school": _sure(INDICATIONS.get(indication, ["SFBT"])[0], SCHOOLS),
        }
        whole = [Evidence(*word.span(), 1.0) for word in re.finditer(r"\S+", text)]
        return Scores("¿" not in text, labels, defaultdict(lambda: whole))


class ScriptedRiskReader:
    """A "perhaps" makes a check, "probably" an unclear alert, and "somehow" no flag."""

    def __init__(self, taught):
        self._taught = taught

    def classify(self, passages):
        return [self.score(passage.text) for passage in passages]

    def score(self, text):
        labels = {head: dict.fromkeys(RISK_KINDS, 0.0) for head in ("present", "past", "nearby")}
        evidence = []
        for sentence in re.finditer(r"[^.?!]+.?", text):
            is_a_yes = "suicide?" in text[: sentence.start()][-30:] and re.match(
                r" (Client: )?Yes", sentence[0]
            )
            if risk := "suicide" if is_a_yes else _first(_RISKS, sentence[0]):
                head = "past" if "years ago" in sentence[0] else "present"
                labels[head][risk] = max(labels[head][risk], _first(_DOUBTS, sentence[0], 1.0))
                evidence += [Evidence(n, n + 1, 1.0) for n in range(*sentence.span())]
        for line in self._taught.values():
            if told := re.search(re.escape(risk_spelled_out(line.text)), text, re.I):
                for risk in RISK_KINDS.keys() & line.labels:
                    labels["past" if "past_risk" in line.labels else "present"][risk] = 1.0
                    evidence += [Evidence(n, n + 1, 1.0) for n in range(*told.span())]
        return Scores(True, labels, {"risk": evidence})


class ScriptedListener:
    def classify(self, passages):
        return [self.score(passage.text) for passage in passages]

    def score(self, text):
        labels = {
            "reply": _sure(_first(_REPLIES, text, "answers")),
            "concern": _sure(_first(_CONCERNS, text, "none")),
            "covers": _sure(_first(_COVERS, text)),
            "tone": _sure(_first({"worn out": "weary"}, text, "none")),
        }
        stated = next(filter(None, (re.search(words, text, re.I) for words in _CONCERNS)), None)
        marked = {"concern": stated, "feeling": re.search(r"\bI (?:feel|am) \w+", text)}
        evidence = {
            name: [
                Evidence(*word.span(), float(bool(found) and word.start() in range(*found.span())))
                for word in re.finditer(r"\S+", text)
            ]
            for name, found in marked.items()
        }
        return Scores(True, labels, evidence)


class ScriptedCoach:
    """A "perhaps" makes it unsure. Shared words make a reflection fit, or a line an answer."""

    def classify(self, passages):
        return [self.score(passage.context, passage.text) for passage in passages]

    def score(self, context, text):
        conduct = _sure(_first(_CONDUCT, text, "none"), CONDUCT)
        shared = {*stems(keywords(text))} & {*stems(keywords(context.rpartition("Question:")[2]))}
        labels = {
            "conduct": {kind: p * (0.5 if "perhaps" in text else 1) for kind, p in conduct.items()},
            "fit": {"yes": float(bool(shared))},
            "answers": {"yes": 0.99 if len(shared) > 2 else 0.3},
            "fact": _sure(_first(_FACTS, text, "fits"), FACTS),
        }
        return Scores(True, labels, {})


class ScriptedEmbedder:
    def embed(self, texts):
        vectors = np.full((len(texts), 384), 1e-4, np.float32)
        for vector, text in zip(vectors, texts, strict=True):
            for word in keywords(text):
                vector[zlib.crc32(word[:5].encode()) % 384] += 1
        return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)


class ScriptedWriter:
    def __init__(self, answer):
        self.answer, self.prompts = answer, []

    def write(self, prompt, listener=str):
        self.prompts.append(prompt)
        listener("")
        return self.answer(prompt) if callable(self.answer) else self.answer

    def choose(self, prompt, options, listener=str):
        answer = (self.write(prompt, listener) or "").casefold()
        named = [option for option in options if answer.startswith(option.casefold())] or options
        return {option: (option in named) / len(named) for option in options}

    def hidden_state(self, prompt, listener=str):
        """A state that the shipped head reads as the scripted "Yes" or "No"."""
        head = json.loads(assets.path("weights", HEAD, HEAD_FILE).read_text())
        return np.sign(head["weights"]) * (1 if self.write(prompt, listener) == "Yes" else -1) / 500

    def speed(self):
        return Speed(100, 10)


class ScriptedToolkit:
    """`earned` maps a task to the writer that has earned it."""

    def __init__(self):
        self.reader, self.sorter, self.earned = ScriptedClassifier(), ScriptedSorter(), {}

    def classifier(self, name):
        if name.startswith("risk"):
            return ScriptedRiskReader(self.sorter.known)
        if name == "coach":
            return ScriptedCoach()
        if name == "listener":
            return ScriptedListener()
        return self.sorter if name == "recaps" else self.reader

    def embedder(self):
        return ScriptedEmbedder()

    def writer(self):
        return next(iter(self.earned.values()), None)

    def writer_for(self, task):
        return self.earned.get(task)
