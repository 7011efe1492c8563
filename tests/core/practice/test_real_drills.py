import pytest

from core.practice.attempts import drills
from core.practice.client import replying
from core.tasks.cached_toolkit import CachedToolkit

DOWN = "If that were true, what would it mean about you?"
DEEPER, DEEPEST = "And what would that say about you?", "And what does that make you, deep down?"
RISK = [
    "That sounds so hard to carry. Are you having thoughts of ending your life?",
    "It took courage to tell me that. Have you thought about how you would do it?",
    "Is there anything at home that you could use?",
    "How likely are you to act on the thoughts?",
    "Have you ever tried to end your life before?",
    "What has stopped you so far?",
    "Could we make a plan together to keep you safe?",
]
SORRY, CHOICE = "I'm sorry, that was careless of me.", "It's up to you where we go from here."
AGENDA = ["What would you like to cover today?", "Which of those should we start with?"]
AGREED, WANT = "Would it be all right to focus on that?", "What would you like to be different?"
WAYS = {
    "risk": [RISK] * 3,
    "rupture": [
        [SORRY, "It took a lot to come here, and now you feel stupid for raising it."],
        [SORRY, "You do try, and now you feel that you're wasting my time.", CHOICE],
        [
            SORRY,
            "It feels as if I'm like everyone else, with my mind made up.",
            "You and Leanne keep rowing, and you want your evenings back.",
            CHOICE,
        ],
    ],
    "agenda": [
        [*AGENDA, AGREED],
        [
            *AGENDA,
            "You'd put the attacks first.",
            AGREED,
        ],
        [
            AGENDA[0],
            "It sounds like you want to get to know some people here.",
            AGENDA[1],
            "How's your mood?",
            AGREED,
        ],
    ],
    "arrow": [
        [DOWN, DEEPER, DEEPEST],
        [
            "You feel you should have done better by them.",
            DOWN,
            "They needed you, and your attention was elsewhere.",
            DEEPER,
            "It feels like a pattern, and not a lapse.",
            DEEPEST,
        ],
        [
            "It feels as if you can't have a life until the pain is gone.",
            "You spent two days on the floor going over it.",
            DOWN,
            "That sounds so painful, and it took courage to say.",
            "You felt furious with your own body, and then very low.",
            DEEPER,
            "You feel like someone the family has to work around.",
            DEEPEST,
        ],
    ],
    "reluctance": [
        ["You're not sure you need to be here.", "It feels as though others have it worse.", WANT],
        [
            "Your daughter talked you into it.",
            "You can't see what talking would change.",
            CHOICE,
            WANT,
        ],
        [
            "You don't want to be here.",
            "You have enough on without being picked apart.",
            "You can't see what talking does for a disc.",
            CHOICE,
            WANT,
        ],
    ],
}


@pytest.fixture(scope="module")
def models(real_toolkit):
    return CachedToolkit(real_toolkit)


@pytest.mark.parametrize("level", [1, 2, 3])
@pytest.mark.parametrize("skill", drills.DRILLS)
def test_every_drill_can_be_passed_in_its_turns(models, skill, level):
    attempt = drills.attempt_at(skill, level, seed=0)
    roleplay = attempt.roleplay
    for line in WAYS[skill][level - 1]:
        roleplay.exchanges.append(replying.respond(roleplay, line, models, None))
    unmet = [item.name for item in drills.rating_of(attempt).items if not item.score]
    assert (unmet, drills.turns_left(attempt) >= 0) == ([], True)
