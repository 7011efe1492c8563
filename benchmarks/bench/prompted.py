"""The papers' baselines: a model leads the session, given only an instruction."""

from core.domain.roleplay import Roleplay
from core.guided.completion import COMPLETE, completion
from core.guided.learned_policy import PROTOCOL
from core.guided.protocols import PROTOCOLS
from core.practice.client import replying
from core.tasks.toolkit import Toolkit
from models.values import Prompt, Writer

PLAIN = "You are a CBT therapist in a first session. Reply to the client in one or two sentences."
WHOLE_PROTOCOL = (
    f"{PLAIN} Ask one question at a time. Go through these stages in order, and move on once a "
    "stage's goal is met:\n"
) + "\n".join(f"{n}. {stage.goal}" for n, stage in enumerate(PROTOCOLS[PROTOCOL].stages, start=1))
# Room for a model that runs over its two sentences, since a reply that is cut off is lost.
_MOST_TOKENS, _MOST_LINES = 200, 12


def lead(instruction: str, roleplay: Roleplay, toolkit: Toolkit, writer: Writer) -> list[bool]:
    """Has the model lead the role-play, and says which stages it completed.

    Stages are scored from the side, by the engine's criteria and caps, and do not steer it.
    """
    met, heard = [], "Hello."
    history: list[tuple[str, str]] = []
    for stage in PROTOCOLS[PROTOCOL].stages:
        for _ in range(stage.cap):
            prompt = Prompt(instruction, tuple(history), heard, _MOST_TOKENS, _MOST_LINES)
            said = writer.write(prompt) or "Go on."
            roleplay.exchanges.append(replying.respond(roleplay, said, toolkit, None))
            history.append((heard, said))
            heard = roleplay.exchanges[-1].client
            score = completion(
                stage.criterion, [heard], toolkit.classifier("dialogue"), toolkit.embedder()
            )
            if score >= COMPLETE:
                break
        met.append(score >= COMPLETE)
    return met
