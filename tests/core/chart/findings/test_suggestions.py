from core.domain.turns import Span, Turn
from core.domain.vocabulary import Role
from core.reading.quotes import risk_question


def test_the_therapists_next_words_are_never_the_clients_answer_about_risk():
    asked = "Any thoughts of suicide?"
    turns = [
        Turn("C", Role.CLIENT, "It has been a bad week."),
        Turn("T", Role.THERAPIST, asked),
        Turn("T", Role.THERAPIST, "Take your time."),
    ]
    quote = risk_question(turns, [Span.cut(turns, 1, 0, len(asked))])
    assert (quote.role, quote.text) == (Role.THERAPIST, asked)
