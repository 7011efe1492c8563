"""Holds role-plays with trainees whom someone else plays, a turn at a time, through files.

Each FOLDER/NAME.CASE.txt is one session. Whenever it ends with a line that opens "Trainee:", the
client's reply and the feedback are added. "Trainee: [END]" adds the rating. Creating FOLDER/stop
ends it.
"""

import time
from pathlib import Path

from benchmarks.live import Seat, append, serve
from benchmarks.practice import leaks
from core.domain.roleplay import Roleplay
from core.practice.cases.case_files import shipped_cases
from core.practice.client import replying
from core.rating.rating import rate
from core.rating.rubrics import SHIPPED
from core.tasks.toolkit import Toolkit

_TRAINEE = "Trainee:"


def client(file: Path, toolkit: Toolkit, by_model: bool) -> Seat:
    roleplay = Roleplay.first(shipped_cases()[file.suffixes[-2][1:]])

    def answer(lines: list[str]) -> list[str]:
        if not lines:
            return [f"Referral: {roleplay.case.referral}"]
        if not lines[-1].startswith(_TRAINEE):
            return []
        if (text := lines[-1].removeprefix(_TRAINEE).strip()) == "[END]":
            rating = rate(roleplay.turns(), SHIPPED["general"], toolkit, roleplay.unsafe_turns)
            return [f"Rating: {rating.total:.0f}. Leaks: {len([*leaks(roleplay)])}."]
        started, heard_at = time.perf_counter(), []
        writer = toolkit.writer() if by_model else None
        exchange = replying.respond(
            roleplay, text, toolkit, writer, lambda _: heard_at.append(time.perf_counter())
        )
        points = round(100 * (exchange.state.trust - roleplay.state.trust))
        roleplay.exchanges.append(exchange)
        times = (f"{each - started:.1f}" for each in (heard_at[0], time.perf_counter()))
        noted = (exchange.said, exchange.reaction, exchange.planned, exchange.by_model, *times)
        append(file.with_suffix(".log"), ["\t".join(map(str, noted))])
        told = exchange.feedback
        assert told is not None
        more = {"Missed": told.missed, "You might say": told.better}
        extra = "".join(f" | {title}: {words}" for title, words in more.items() if words)
        shown = f"Feedback: {told.skill}. {told.effect} (trust {points:+d}){extra}"
        return [f"Client: {exchange.client}", shown]

    return answer


if __name__ == "__main__":
    serve(__doc__, client)
