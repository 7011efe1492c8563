"""Has the wording model fit a planned move to the conversation."""

from collections.abc import Sequence
from dataclasses import replace

from core.guided.protocols import ENGINE, MOVES
from core.guided.reply_check import fault, states_as_fact
from core.guided.suggestion import Suggestion
from core.guided.working_memory import Working
from core.reading.listener import PLAIN_ANSWER
from core.tasks.toolkit import Toolkit
from core.text.english.numbers import lone_rating
from core.text.english.words import keywords
from models.values import Classifier, Prompt, Writer

THERAPIST_TURN = "therapist-turn"
_TRIES, _FEWEST_KEYWORDS = 2, 2
_RATING_WORDS = 12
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


def reworded(suggestion: Suggestion, working: Working, toolkit: Toolkit) -> Suggestion:
    """The suggestion with the model's wording put first.

    It is unchanged unless the model has earned this task and its words pass every check.
    """
    *said, client = (line.text for line in working.so_far)
    is_plain = working.last_heard.reply == PLAIN_ANSWER and not _is_a_bare_rating(client)
    if MOVES[suggestion.move].verbatim or not is_plain:
        return suggestion
    if (writer := toolkit.writer_for(THERAPIST_TURN)) is None:
        return suggestion
    words = fitted(client, suggestion.plans, said, writer, toolkit.classifier("dialogue"))
    distorted = "thought" in working.told
    if words is None or (distorted and all(states_as_fact(words, p) for p in suggestion.plans)):
        return suggestion
    # The model says the client's words back itself, so only a lead that does not is kept.
    stock = any(suggestion.lead.strip() in each.leads for each in ENGINE.intentions.values())
    lead = suggestion.lead if stock else ""
    return replace(suggestion, wordings=[lead + words, *suggestion.wordings], by_model=True)


def _is_a_bare_rating(text: str) -> bool:
    return lone_rating(text) is not None and len(text.split()) <= _RATING_WORDS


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
