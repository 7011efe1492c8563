import pytest

from core.text.english import risk_words
from core.text.english.feelings import feeling_in
from core.text.english.negation import denials
from core.text.english.numbers import lone_rating
from core.text.english.pronouns import THEY, YOU, turned
from core.text.english.third_person import reported
from core.text.english.trim import trim
from core.text.english.words import words_of


@pytest.mark.parametrize(
    ("person", "said"),
    [
        (YOU, "you really were by yourself with your ME, and you are tired"),
        (THEY, "they really were by themselves with their ME, and they are tired"),
    ],
)
def test_the_speaker_is_turned_into_another_person(person, said):
    assert turned("I really was by myself with my ME, and I am tired", person) == said


def test_a_negation_bears_on_the_first_weighty_word_and_covers_three():
    words = words_of("I'm not at all very much afraid of dogs")
    (denial,) = denials(words)
    assert (denial.head, [words[n] for n in denial.scope]) == ("afraid", ["at", "all", "very"])


@pytest.mark.parametrize(
    ("answer", "rating"),
    [
        ("About eighty-five out of a hundred.", 85),
        ("7/10", 70),
        ("That one is 60, for two days now.", 60),
        ("80 down to 40", None),
        ("It was the 2nd time.", None),
    ],
)
def test_an_answer_has_one_rating_or_none(answer, rating):
    assert lone_rating(answer) == rating


@pytest.mark.parametrize(
    ("kind", "question"),
    [
        ("suicide", "Do you ever want to die?"),
        ("suicide", "Have you felt that you did not want to live?"),
        ("self_harm", "Have you ever cut yourself?"),
    ],
)
def test_the_looser_lists_of_the_lexicon_know_a_plain_question_about_risk(kind, question):
    assert risk_words.asks_plainly(kind, question)
    assert risk_words.may_ask_about_risk(question)


@pytest.mark.parametrize(
    "question", ["Do you want to end it here for today?", "How are you taking things?"]
)
def test_the_record_never_takes_an_everyday_question_for_one_about_suicide(question):
    assert not risk_words.names_suicide(question)


def test_a_verb_of_another_subject_is_left_as_it_is():
    assert turned("the cake I made was bad", THEY) == "the cake they made was bad"


def test_a_negation_does_not_reach_past_a_new_subject():
    assert feeling_in("I don't know why I'm scared") == "scared"


@pytest.mark.parametrize(
    ("sentence", "clause"),
    [
        ("I'm not ready, but my wife is.", "they are not ready, but their wife is."),
        ("We're behind on our rent in the US.", "they're behind on their rent in the US."),
        ("Oscar wakes me.", "Oscar wakes them."),
        ("They want me to sell my car.", "they want the client to sell the client's car."),
        ("I don't trust them.", "the client doesn't trust them."),
        ("I ring them and talk.", ""),
        ("They drink every night.", ""),
        ("We argue and I hit the wall.", ""),
        ("My son said, I hate school.", ""),
        ("I have bipolar I disorder.", ""),
        ("They say that we argue.", ""),
        ("You brought up cancer.", ""),
        ("Why do I bother?", ""),
    ],
)
def test_a_sentence_is_reported_only_where_it_stays_clear_who_is_who(sentence, clause):
    assert reported(sentence) == clause


@pytest.mark.parametrize(
    ("said", "trimmed"),
    [("It's-it's hard.", "It's hard."), ("Mm. That was hard. Um.", "That was hard.")],
)
def test_a_stutter_or_a_filler_leaves_no_trace(said, trimmed):
    assert trim(said).casefold() == trimmed.casefold()
