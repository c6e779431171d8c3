import pytest

from redaction.detection.lexicon import WordList, shipped_lexicon


def found(text, language="en"):
    tokens = text.split()
    return [" ".join(tokens[hit.start : hit.end]) for hit in shipped_lexicon().find(tokens, language)]


@pytest.mark.parametrize(
    "text", ["penistone is classy", "a shiitake from matsushita", "summa cum laude", "knee - jerk"]
)
def test_innocent_words_and_phrases(text):
    assert found(text) == []


def test_the_little_words_of_a_phrase_are_left_out_of_the_hit():
    assert set(found("what the hell")) == {"hell"}


def test_a_word_is_let_through_only_in_a_language_where_it_is_innocent():
    assert found("slut", "sv") == []
    assert found("slut", "fr") == ["slut"]


def test_no_neutral_name_of_a_group_is_listed():
    assert found("gay lesbian trans queer black jewish muslim asian mexican disabled autistic women") == []


def test_whole_words_phrases_and_wildcards():
    words = WordList([("gosh", 1), ("gosh darn it", 2), ("heck*", 3), ("heckle", 4)])
    found = words.find("goshawk gosh darn it hecking heckle gosh's heck2a9".split())
    assert found == [(1, 4, 2), (4, 5, 3), (5, 6, 4), (6, 7, 1)]


def test_an_empty_list_finds_nothing():
    assert WordList([]).find(["word"]) == []
