"""Has the wording model fit a planned move to the conversation."""

from collections.abc import Sequence

from core.guided.reply_check import fault
from core.text.english.words import keywords
from models.values import Classifier, Prompt, Writer

THERAPIST_TURN = "therapist-turn"
_TRIES, _FEWEST_KEYWORDS = 2, 2
_CLIENT_WORDS, _TOKENS_TO_REFLECT = 60, 36
_INSTRUCTION = (
    "You word a therapist's next turn. Fit the plan to what the client said, in one or two short "
    "sentences with at most one question. Call a thought a thought, and "
    "never agree with it. Add no "
    "facts, advice or reassurance."
)
_EXAMPLES = (
    (
        "Client: I burned the dinner, I ruin everything.\nPlan: What makes that thought seem true?",
        "You had the thought that you ruin everything. What makes it seem true?",
    ),
    (
        "Client: The postman is spying on me.\nPlan: What feeling comes with that?",
        "When you have the thought that the postman is spying, what feeling comes with it?",
    ),
    (
        "Client: Dunno.\nPlan: Could you tell me a little more?",
        "There's no hurry. Could you tell me a little more?",
    ),
)


def prompt_for(client: str, planned: str) -> Prompt:
    text = f"Client: {' '.join(client.split()[-_CLIENT_WORDS:])}\nPlan: {planned}"
    most = 2 * len(planned.split()) + _TOKENS_TO_REFLECT
    text, ending = (each.replace("’", "'") for each in (text, planned))
    return Prompt(_INSTRUCTION, _EXAMPLES, text, most, task=THERAPIST_TURN, ending=ending)


def attempt(client: str, planned: str, writer: Writer) -> str | None:
    reply = writer.write(prompt_for(client, planned))
    return reply and reply.replace("'", "’")


def worth_wording(client: str, plans: Sequence[str]) -> list[str]:
    """The plans that the model may word: those with no quote, if the client has said enough.

    The model says the client's words back, so a plan must not quote them too. With nothing to say
    back, it makes something up.
    """
    return [plan for plan in plans if "“" not in plan and len(keywords(client)) >= _FEWEST_KEYWORDS]


def fitted(
    client: str, plans: Sequence[str], said: Sequence[str], writer: Writer, checker: Classifier
) -> str | None:
    """The model's first wording of the turn that passes every check, or None.

    Each try starts from another authored wording.
    """
    for planned in worth_wording(client, plans)[:_TRIES]:
        reply = attempt(client, planned, writer)
        if reply and reply != planned and fault(reply, client, planned, said, checker) is None:
            return reply
        # The plan is intact, so the fault lies in the reflection, which another would not change.
        if reply and reply.endswith(f" {planned}"):
            break
    return None
