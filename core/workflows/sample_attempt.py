"""A short attempt at a case, for the demo."""

import assets
from core.domain.packet import Packet
from core.practice.attempts import history, turn_taking
from core.practice.client import replying
from core.rating.rating import rate
from core.rating.rubrics import SHIPPED
from core.supervision.reviews import packet_of_attempt
from core.tasks.toolkit import Toolkit
from core.vault.vault import Vault

_SECONDS_A_TURN = 60


def play_sample_attempt(vault: Vault, toolkit: Toolkit) -> Packet:
    sample = assets.toml("practice", "sample_attempt.toml")
    attempt_id = vault.run(history.begin, sample["case"], None, "standard", live_feedback=True)
    attempt = vault.run(history.attempt_view, attempt_id).attempt
    for turn in sample["turns"]:
        exchange = replying.respond(attempt.roleplay, turn, toolkit, toolkit.writer())
        turn_taking.add_exchange(attempt, exchange, _SECONDS_A_TURN)
    roleplay = attempt.roleplay
    attempt.rating = rate(roleplay.turns(), SHIPPED["general"], toolkit, roleplay.unsafe_turns)
    vault.run(history.keep, attempt_id, attempt)
    return vault.run(packet_of_attempt, attempt, sample["question"])
