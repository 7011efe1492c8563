"""Takes the fillers and false starts out of speech, and adds nothing."""

import re

_I = re.IGNORECASE
_ASIDES = r"you know(?: what I mean)?|I mean|like|I don['’]t know|well|actually|honestly|basically"
# Doubled on purpose, or by the grammar.
_NOT_A_STUTTER = r"(?!had had|that,? that|it, it|you, you|her her|very|really)"
_STEPS = (
    (
        re.compile(r"\[(?:unintelligible|inaudible|crosstalk|laugh|chuckle|sigh|pause)[^]]*]", _I),
        "",
    ),
    (re.compile(r"(?:^|(?<=[.?!] ))(?:U[mh]+|[HM]m+(?:-hmm)?)\.(?: |$)"), ""),
    (
        re.compile(
            r"(?:, )?(?<![\w-])(?:[Uu][mh]+|[Ee]rm?|[Aa]h|(?<!\d )[HhMm]m+(?:-hmm)?)(?![\w-]),?"
        ),
        " ",
    ),
    (re.compile(r"\s+"), " "),
    (re.compile(rf"(?:, (?:{_ASIDES}))+,", _I), ","),
    (re.compile(r"\b(and|but|so|because) (?:you know|I mean|like),", _I), r"\1"),
    (
        re.compile(r"(?:,? or whatever|, you know|, right|, okay|, so|, like|, and|, but)\W*$", _I),
        "",
    ),
    # "I-I", "th-the" and "to the, to the", but neither "so-so" nor "had had".
    (re.compile(r"\b(?!(?:so|no|re|de|co|fifty)-)([^\W\d]+(?:['’]\w+)?)-{1,2} ?(?=\1)", _I), ""),
    (re.compile(rf"\b{_NOT_A_STUTTER}((?:[^\W\d][\w'’]*[ ,-]+){{1,4}}?)(?=\1)", _I), ""),
    (
        re.compile(
            rf"\b{_NOT_A_STUTTER}([^\W\d][\w'’]*(?: [\w'’]+){{0,3}})(?:,|-+)? (?=\1(?![\w'’]))", _I
        ),
        "",
    ),
    (
        re.compile(
            rf"^\W*(?:(?:{_ASIDES}|yeah|yes|right|okay|ok|oh|now|see|anyway|look),\s*"
            r"|(?:and|but|plus|also|because(?=,)"
            r"|so(?! (?:much|many|far))|um|yeah|oh|I mean)\b,?\s*)+(?=\w)",
            _I,
        ),
        "",
    ),
    (
        re.compile(r"\b(a|an|the|my|to|of|in|at|for|just|really|very|I|I['’]m|and|but|was), "),
        r"\1 ",
    ),
    (re.compile(r"\bI(?:-|\. )(?=I)|^(?:I|It|I['’]m|It['’]s)(?: am| just| was)?-{1,2} "), ""),
    (re.compile(r" ([,.?!])"), r"\1"),
)


def trim(quote: str) -> str:
    text = quote
    for pattern, replacement in _STEPS:
        text = pattern.sub(replacement, text).strip()
    text = text.strip(" ,;-–—")
    return text if re.search(r"\w", text) else quote.strip()


def trim_answer(quote: str) -> str:
    """The trimmed answer, with any opening "Yes" kept: beside its question, that is no filler."""
    words, yes = trim(quote), re.match(r"\W*(?:(?:um|uh|oh|well)\W+)*(yes|yeah)\b", quote, _I)
    return f"{yes[1]}, {words}" if yes and not words.lower().startswith(yes[1].lower()) else words


def as_sentence(text: str) -> str:
    text = text[:1].upper() + text[1:]
    return text if text.rstrip("\"”’')").endswith((*".?!…",)) else f"{text}."


def quoted(text: str) -> str:
    opened = text.startswith(("“", '"')) and text.rstrip(".").endswith(("”", '"'))
    return text if opened else f"“{text}”"


def shorten(text: str, most_words: int) -> str:
    words = text.split()
    return text if len(words) <= most_words else " ".join(words[:most_words]).rstrip(",;.") + " …"
