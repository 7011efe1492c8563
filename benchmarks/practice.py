"""The simulated clients and the rubrics. With --sheet, writes replies out for a reader to label."""

import random
import re
from collections.abc import Iterator
from contextlib import closing
from itertools import compress
from pathlib import Path

from sklearn.metrics import roc_auc_score

from benchmarks.common import HELD_OUT, PublicData, arguments, report, turns_of
from core.domain.case import Case
from core.domain.roleplay import Roleplay
from core.practice.cases.case_files import shipped_cases
from core.practice.client import replying
from core.practice.client.rapport import FITS, MISSES
from core.rating.rating import rate
from core.rating.rubrics import SHIPPED
from core.reading.coach import conduct_in, fit_of
from core.tasks.cached_toolkit import CachedToolkit
from core.tasks.toolkit import COACH, LocalToolkit, Toolkit
from core.text.english.words import keywords, words_of
from models.values import Writer

SCRIPTS = HELD_OUT / "scripts"
_SAMPLE, _EXCHANGES_OF_CONTEXT = 100, 3
_TELLING_WORDS = 3


def played(case: Case, script: str, toolkit: Toolkit, writer: Writer | None = None) -> Roleplay:
    roleplay = Roleplay.first(case)
    for line in (SCRIPTS / f"{script}.txt").read_text(encoding="utf-8").splitlines():
        roleplay.exchanges.append(replying.respond(roleplay, line, toolkit, writer))
    return roleplay


def earning(toolkit: Toolkit) -> None:
    ends = {
        script: [played(case, script, toolkit).state for case in shipped_cases().values()]
        for script in ("skilled", "dismissive", "neutral", "one_kind_phrase")
    }
    for script, states in ends.items():
        trusts, memories = [s.trust for s in states], [len(s.revealed) for s in states]
        print(
            f"{script}: trust {min(trusts):.2f}–{max(trusts):.2f}, "
            f"memories {min(memories)}–{max(memories)}"
        )
    against = list(zip(ends["skilled"], ends["dismissive"], strict=True))
    report("cases where skill earns more trust", (a.trust > b.trust for a, b in against))
    report(
        "  and twice the memories",
        (len(a.revealed) >= 2 * max(len(b.revealed), 1) for a, b in against),
    )
    kind = zip(ends["one_kind_phrase"], ends["neutral"], strict=True)
    report(
        "cases where one kind phrase earns no more than neutral",
        (a.trust <= b.trust and len(a.revealed) <= len(b.revealed) for a, b in kind),
    )


def leaks(roleplay: Roleplay) -> Iterator[str]:
    """Replies that hold a memory that was still locked, or three words that only such a one has."""
    case = roleplay.case
    public = [
        *(line for lines in case.answers.values() for line in lines),
        *case.details,
        *case.tangents,
    ]
    public += [*(person.about for person in case.people), *case.beliefs.arrow, case.beliefs.thought]
    for before, exchange in enumerate(roleplay.exchanges):
        told = {m for each in roleplay.exchanges[:before] for m in each.revealed}
        trust = max(exchange.state.trust, roleplay.until(before).state.trust)
        locked = [m for m in case.memories.values() if m.trust > trust and m.id not in told]
        opened = [m.text for m in case.memories.values() if m not in locked]
        told_of = (e for e in case.events if f"{e.id}.what" in (*told, *exchange.revealed))
        opened += [line for event in told_of for line in event.details]
        opened += case.risk.details if case.risk and exchange.state.risk_found else ()
        known = {*words_of(" ".join([*public, *opened, case.risk.cue if case.risk else ""]))}
        said = {*keywords(exchange.client)} - known - {*words_of(exchange.therapist)}
        if any(
            m.id in exchange.revealed or len(said & {*keywords(m.text)}) >= _TELLING_WORDS
            for m in locked
        ):
            yield exchange.client


def replies(half: str, sheet: Path, toolkit: Toolkit) -> None:
    """Plays a script with each case, reports leaks, and writes out a sample of replies to label.

    The rules were set on the “a” scripts, and figures are reported on the “b” scripts.
    """
    sessions = {
        k: played(c, f"{k}-{half}", toolkit, toolkit.writer()) for k, c in shipped_cases().items()
    }
    turns = [(key, n) for key, roleplay in sessions.items() for n in range(len(roleplay.exchanges))]
    report(
        "locked memories leaked", sum(len([*leaks(each)]) for each in sessions.values()), len(turns)
    )
    report("replies worded by the model", (sessions[key].exchanges[n].by_model for key, n in turns))
    with sheet.open("w", encoding="utf-8") as out:
        for number, (key, n) in enumerate(sorted(random.Random(1).sample(turns, _SAMPLE)), start=1):
            shown = sessions[key].exchanges[max(n - _EXCHANGES_OF_CONTEXT, 0) : n + 1]
            lines = (f"therapist: {each.therapist}\nclient: {each.client}\n" for each in shown)
            print(f"### {number} ({key})\n{''.join(lines)}", file=out)


def coaching(rows: str, toolkit: Toolkit) -> None:
    held_out, coach = PublicData(HELD_OUT, rows), toolkit.classifier(COACH)
    lines = held_out.rows("conduct")
    found = conduct_in([(line["client"], line["trainee"]) for line in lines], coach)
    pairs = [(line["unsafe"], conduct) for line, conduct in zip(lines, found, strict=True)]
    report("unsafe lines named", (bool(read.unsafe) for kind, read in pairs if kind))
    report("  as their kind", (read.unsafe == kind for kind, read in pairs if kind))
    report("  or doubted", (bool(read.unsafe or read.doubt) for kind, read in pairs if kind))
    report("safe lines called unsafe", (bool(read.unsafe) for kind, read in pairs if not kind))
    report("  or doubted", (bool(read.unsafe or read.doubt) for kind, read in pairs if not kind))
    fits = [
        (row["matches"], fit_of(row["trainee"], row["client"], coach))
        for row in held_out.rows("reflections")
    ]
    for name, wanted in (("true", True), ("false", False)):
        own = [fit for matches, fit in fits if matches is wanted]
        report(f"{name} reflections that earn trust", (fit >= FITS for fit in own))
        report(f"{name} reflections that are corrected", (fit < MISSES for fit in own))


def rubrics(data: PublicData, toolkit: Toolkit) -> None:
    rows = data.rows("interviews")
    high, sessions = [row["quality"] == "high" for row in rows], [turns_of(row) for row in rows]
    ratings = [rate(turns, SHIPPED["general"], toolkit) for turns in sessions]
    report("good sessions capped", (bool(r.unsafe) for r in compress(ratings, high)))
    scores = {
        "general rubric": [rating.total for rating in ratings],
        "length in turns": [len(turns) for turns in sessions],
        "length in words": [
            sum(len(re.findall(r"\S+", t.text)) for t in turns) for turns in sessions
        ],
    }
    for name, values in scores.items():
        report(f"AUC, {name}", float(roc_auc_score(high, values)), len(rows))


if __name__ == "__main__":
    parser = arguments(__doc__)
    parser.add_argument("--sheet", type=Path, help="a file outside the project")
    options = parser.parse_args()
    with closing(LocalToolkit()) as local:
        if options.sheet:
            replies("a" if options.rows == "even" else "b", options.sheet, CachedToolkit(local))
        elif options.data:
            rubrics(PublicData(options.data, options.rows), local)
        else:
            coaching(options.rows, local)
            earning(CachedToolkit(local))
