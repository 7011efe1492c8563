"""Adds exchanges to an attempt, and takes them back."""

from core.domain.attempt import Attempt, Rewind
from core.domain.errors import require_short
from core.domain.roleplay import Exchange

# A longer silence than this is time away from the desk.
_LONGEST_PAUSE_SECONDS = 300


def add_exchange(attempt: Attempt, exchange: Exchange, seconds: float) -> None:
    attempt.roleplay.exchanges.append(exchange)
    attempt.seconds += min(seconds, _LONGEST_PAUSE_SECONDS)


def rewind(attempt: Attempt, at: int) -> None:
    """Takes back the exchanges from number `at` on, and reopens the attempt if it had ended."""
    if taken_back := attempt.roleplay.exchanges[at:]:
        later = [hint for hint in attempt.hints if hint > at]
        attempt.rewinds.append(Rewind(at=at, exchanges=taken_back, hints=len(later)))
        attempt.hints = [hint for hint in attempt.hints if hint <= at]
        attempt.disputes = {n: why for n, why in attempt.disputes.items() if n < at}
    attempt.roleplay, attempt.rating = attempt.roleplay.until(at), None


def dispute(attempt: Attempt, number: int, why: str) -> None:
    """Records why the feedback on an exchange is wrong or, given no reason, withdraws that."""
    require_short(why, "A reason")
    disputes = attempt.disputes | {number: why.strip()}
    attempt.disputes = {n: reason for n, reason in disputes.items() if reason}


def earlier_tries(attempt: Attempt, number: int) -> list[Exchange]:
    """The exchanges that were tried and taken back at this point of this same conversation."""
    tries: list[Exchange] = []
    for each in attempt.rewinds:
        if each.at <= number:
            tries = [*tries, each.exchanges[0]] if each.at == number else []
    return tries


def snapshot(attempt: Attempt) -> Attempt:
    """A copy that later changes leave alone. Exchanges never change, so they are shared."""
    roleplay = attempt.roleplay.until(len(attempt.roleplay.exchanges))
    return attempt.model_copy(
        update={"roleplay": roleplay, "rewinds": [*attempt.rewinds], "hints": [*attempt.hints]}
    )
