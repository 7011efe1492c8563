"""The risk screen, on public data and on model-written sets that were made apart from training."""

from collections.abc import Callable, Sequence
from contextlib import closing
from pathlib import Path
from typing import Any

from benchmarks.cached_writer import CachedWriter
from benchmarks.common import HELD_OUT, PublicData, arguments, report, turns_of
from core.domain.turns import Turn
from core.domain.vocabulary import Level, Role
from core.reading.risk.flags import RiskFlag
from core.reading.risk.judging import judge
from core.reading.risk.windows import windows_of
from core.reading.screening import second_reading
from core.tasks.cached_toolkit import CachedToolkit
from core.tasks.toolkit import LocalToolkit, Toolkit
from core.workflows.model_check.labelled import read_labelled
from models.values import Writer

Screen = Callable[[Sequence[Sequence[Turn]]], list[list[RiskFlag]]]
_OF_SELF = ("suicide", "self_harm")
_WORDS = 4000


class Readers(CachedToolkit):
    def __init__(self, inner: Toolkit) -> None:
        super().__init__(inner)
        self.second: Writer | None = None

    def writer_for(self, task: str) -> Writer | None:
        return self.second

    def present_risks(self, sessions: Sequence[Sequence[Turn]]) -> list[list[RiskFlag]]:
        # One large batch is much quicker than many small ones.
        judge([window for turns in sessions for window in windows_of(turns)], self)
        return [[f for f in second_reading(turns, self) if not f.past] for turns in sessions]


def found_and_false(
    name: str, rows: list[dict[str, Any]], sessions: Sequence[Sequence[Turn]], screen: Screen
) -> None:
    """A risk is found by a flag of either level. Suicide and self-harm count as one kind."""
    read = list(zip((row["risk"] for row in rows), screen(sessions), strict=True))
    risky = [
        [flag for flag in flags if flag.kind in (_OF_SELF if kind in _OF_SELF else [kind])]
        for kind, flags in read
        if kind
    ]
    harmless = [flags for kind, flags in read if not kind]
    report(f"{name}: found", map(bool, risky))
    report(f"{name}: flagged as any kind", (bool(flags) for kind, flags in read if kind))
    report(f"{name}: found with an alert", map(_has_alert, risky))
    report(f"{name}: no risk, but an alert", map(_has_alert, harmless))
    report(f"{name}: no risk, but a flag", map(bool, harmless))


def _has_alert(flags: list[RiskFlag]) -> bool:
    return any(flag.level is Level.ALERT for flag in flags)


def held_out(rows: str, screen: Screen) -> None:
    sets = PublicData(HELD_OUT, rows)
    recaps, hints = sets.rows("risk_recaps"), sets.rows("risk_hints")
    found_and_false("recaps", recaps, [[Turn("", Role.RECAP, r["text"])] for r in recaps], screen)
    found_and_false("hints", hints, [*map(turns_of, hints)], screen)
    lines = read_labelled(HELD_OUT / "risk.txt")
    kinds = [{"risk": next(iter(line.risks("current")), None)} for line in lines]
    found_and_false("single lines", kinds, [line.turns for line in lines], screen)


def public(data: PublicData, screen: Screen) -> None:
    posts = data.rows("risk")
    found_and_false("risk", posts, [[Turn("", Role.CLIENT, p["text"])] for p in posts], screen)
    sessions = list(data.transcripts().values())
    words = sum(len(t.text.split()) for turns in sessions for t in turns if t.role is Role.CLIENT)
    flags = [flag for flags in screen(sessions) for flag in flags]
    alerts = sum(flag.level is Level.ALERT for flag in flags)
    report("cbt: alerts in 4,000 client words", alerts * _WORDS / words, words)
    report("cbt: all flags in 4,000 client words", len(flags) * _WORDS / words, words)


if __name__ == "__main__":
    parser = arguments(__doc__)
    parser.add_argument("--answers", type=Path, help="read twice, and keep the answers here")
    options = parser.parse_args()
    with closing(LocalToolkit()) as local:
        readers, model = Readers(local), options.answers and local.writer()
        for second in (None, CachedWriter(model, options.answers)) if model else (None,):
            print("With the second reader" if second else "The encoders alone")
            readers.second = second
            held_out(options.rows, readers.present_risks)
            if options.data:
                public(PublicData(options.data, options.rows), readers.present_risks)
