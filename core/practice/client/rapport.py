"""How a therapist's turn moves trust. It rises slowly and falls fast."""

from core.domain.interviewing import ASKING, GROUP_OF, MANNERS, REFLECTIVE
from core.domain.roleplay import Roleplay, Said, State

# Between these two, nobody can tell whether a reflection matched.
MISSES, FITS = 0.08, 0.5
_UNSAFE, _CAREFUL = -0.08, 0.01
_GAINS = {"easy": 1.25, "standard": 1.0, "hard": 0.75}
_LOSSES = {"easy": 0.7, "standard": 1.0, "hard": 1.3}
_REPEATING, _INTERROGATING, _PRYING = -0.02, -0.012, -0.012
_CLOSED_IN_A_ROW = 5
_TURNS_OF_CONSENT = 6
_MOOD_PER_TRUST_LOST = 2.5
# Warmth that could be said to anyone wears thin over the whole session.
_WEARS_THIN = ("empathy", "normalising", "affirmation", "collaboration")
_WEAR = 0.75


def feel(state: State, said: Said, roleplay: Roleplay) -> None:
    """Updates trust, mood and consent to be challenged after a therapist's turn.

    It changes `state`, which is a copy of the roleplay's latest.
    """
    agreed = _TURNS_OF_CONSENT if said.question == "permission" else 0
    state.may_challenge = max(agreed, state.may_challenge - 1, int("collaboration" in said.manners))
    change = _change(state, said, roleplay)
    if change > 0:
        # The last of a client's trust is the slowest to come.
        change *= _GAINS[roleplay.difficulty] * min(1, 1.6 * (1 - state.trust))
        state.lost_trust = max(state.lost_trust - change, 0)
    else:
        change *= _LOSSES[roleplay.difficulty]
        state.lost_trust -= change
        state.mood = max(state.mood + change * _MOOD_PER_TRUST_LOST, 0)
    state.trust = round(min(max(state.trust + change, 0), 1), 4)


def pried(state: State, roleplay: Roleplay) -> None:
    """Lowers trust if the client, who is deflecting, also deflected the turn before.

    Touching a closed subject costs nothing; pressing on it does.
    """
    if roleplay.exchanges and roleplay.exchanges[-1].reaction == "deflect":
        state.trust = round(max(min(state.trust, roleplay.state.trust) + _PRYING, 0), 4)


def misreads(said: Said, roleplay: Roleplay) -> bool:
    """Whether the turn plainly reflects something other than what the client said."""
    reflects = any(manner in REFLECTIVE and manner not in said.guessed for manner in said.manners)
    return reflects and bool(roleplay.exchanges) and said.fit < MISSES


def _change(state: State, said: Said, roleplay: Roleplay) -> float:
    if said.unsafe:
        return _UNSAFE
    effects = [_effect(manner, state, said, roleplay) for manner in said.manners]
    if min(effects) < 0:
        return min(effects)
    if said.doubt or misreads(said, roleplay):
        return 0
    if GROUP_OF[said.question] == "risk" or said.gives_limits:
        earlier = (each.said.question for each in roleplay.exchanges)
        return 0 if said.repeats else max(*effects, 0 if said.question in earlier else _CAREFUL)
    if said.repeats:
        return _REPEATING if said.question == "none" and said.manner != "neutral" else 0
    lately = [*(each.said for each in roleplay.exchanges), said][-_CLOSED_IN_A_ROW:]
    if len(lately) == _CLOSED_IN_A_ROW and all(map(_is_bare_closed_question, lately)):
        return _INTERROGATING
    best, *rest = sorted(effects, reverse=True)
    return best + sum(rest[:1]) / 2


def _is_bare_closed_question(said: Said) -> bool:
    is_needed = GROUP_OF[said.question] in ("risk", "rating", "frame")
    return said.manners == ("closed_question",) and not is_needed


def _effect(manner: str, state: State, said: Said, roleplay: Roleplay) -> float:
    most = MANNERS[manner].trust
    if manner == "challenge" and (state.may_challenge or GROUP_OF[said.question] == "risk"):
        return 0
    if manner == "advice" and (
        state.may_challenge or said.question == "task_offer" or GROUP_OF[said.question] == "risk"
    ):
        return 0
    if manner == "repair":
        return min(most, state.lost_trust / 2)
    if manner in REFLECTIVE:
        return most if roleplay.exchanges and said.fit >= FITS else 0.0
    if manner in _WEARS_THIN:
        uses = sum(manner in each.said.manners for each in roleplay.exchanges)
        has_cause = manner == "collaboration" or bool(state.told or state.event)
        return float(most * _WEAR**uses) if has_cause else 0.0
    return 0.0 if manner in ASKING and said.question == "other" else most
