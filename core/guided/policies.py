"""The policies by name."""

from enum import StrEnum

import assets
from core.guided.intentions import Policy, at_random, by_rule
from core.guided.learned_policy import Learned
from models.actor import ACTOR_FILE


class PolicyName(StrEnum):
    RULE = "rule"
    LEARNED = "learned"
    RANDOM = "random"


# The better on the bench of the rule and the trained policy; see docs/reference/evidence.md.
USUAL_POLICY = PolicyName.LEARNED
_SHIPPED = Learned(assets.path("weights", "policy", ACTOR_FILE))


def policy_named(name: PolicyName, seed: object = 0) -> Policy:
    if name is PolicyName.RANDOM:
        return at_random(seed)
    return _SHIPPED if name is PolicyName.LEARNED else by_rule
