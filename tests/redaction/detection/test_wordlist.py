from redaction.detection.wordlist import WordList


def test_whole_words_phrases_and_wildcards():
    words = WordList([("gosh", 1), ("gosh darn it", 2), ("heck*", 3), ("heckle", 4)])
    found = words.find("goshawk gosh darn it hecking heckle gosh's".split())
    assert list(found) == [(1, 4, 2), (4, 5, 3), (5, 6, 4), (6, 7, 1)]


def test_an_empty_list_finds_nothing():
    assert list(WordList([]).find(["word"])) == []
