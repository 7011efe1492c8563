from core.brief.search import search
from core.text.english.sentences import sentences
from tests.support.records import Records

RECAP = (
    "She lies awake until three most nights. Argued with Marta, her older sibling. Work is fine."
)


def test_search_finds_by_meaning_within_one_client(vault, real_toolkit):
    records = Records(vault, real_toolkit)
    client_id, other = records.client("Ana"), records.client("Bo")
    session_id = records.session(client_id, RECAP)
    records.session(other, "He cannot sleep, and misses his sister.")
    for words, expected in (("sleep", "lies awake"), ("her sister", "Marta")):
        hits = vault.run(search, client_id, words, real_toolkit.embedder().embed([words])[0])
        assert expected in hits[0].span.quote
        assert {hit.session_id for hit in hits} == {session_id}


def test_with_no_model_search_finds_by_spelling(records, vault):
    client_id = records.client(suggestions=False)
    records.session(client_id, RECAP)
    (hit,) = vault.run(search, client_id, "MARTA", None)
    assert RECAP[hit.span.start : hit.span.end] == "Argued with Marta, her older sibling."
    assert vault.run(search, client_id, "(.* OR 1", None) == []


def test_a_long_turn_is_cut_into_sentences_once_however_often_the_word_comes(
    records, vault, monkeypatch
):
    client_id, cut = records.client(suggestions=False), []
    records.session(
        client_id, "T: Well?\nC: " + "I sleep in fits. " * 2000 + "I sleep by the door."
    )
    monkeypatch.setattr("core.brief.search.sentences", lambda t: cut.append(t) or sentences(t))
    (hit,) = vault.run(search, client_id, "sleep door", None)
    assert (hit.span.quote, len(cut)) == ("I sleep by the door.", 1)
