"""DeepSAGE's measures of a simulated session."""

from statistics import fmean

from core.domain.guided_course import Ending
from core.domain.roleplay import Exchange, Roleplay
from core.practice.simulation import Simulation


def metrics_of(simulation: Simulation) -> dict[str, float]:
    working = simulation.therapist.working
    endings = list(working.endings.values())
    return client_metrics(simulation.roleplay) | {
        "stage_success": round(endings.count(Ending.MET) / len(working.stages), 3),
        "forced_transitions": round(endings.count(Ending.FORCED) / len(working.stages), 3),
    }


def client_metrics(roleplay: Roleplay) -> dict[str, float]:
    """The measures of the client's side of a session: what they said, and how they changed.

    The fall in emotional intensity is the rise in the client's hidden mood, out of 10.
    """
    start, end, exchanges = roleplay.start, roleplay.state, roleplay.exchanges
    return {
        "turns": len(exchanges),
        "client_words": round(fmean(len(each.client.split()) for each in exchanges), 1),
        "self_disclosures": sum(map(discloses, exchanges)),
        "intensity_drop": round(end.mood - start.mood, 2),
        "belief_drop": round(start.belief - end.belief, 1),
        "trust": end.trust,
    }


def discloses(exchange: Exchange) -> bool:
    return bool(exchange.revealed) or exchange.reaction in ("belief", "discloses")
