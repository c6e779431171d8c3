import pytest

from redaction import Config, InputError
from redaction.labels.restricted import RestrictedVocabulary, papers_vocabulary, restricted_vocabulary


@pytest.mark.parametrize(
    ("text", "is_restricted"),
    [
        ("What a DAMN mess", True),
        ("That bastard's car", True),
        ("She is Canadian", True),
        ("A classic assessment", False),
        ("He'll come, I'll wait", False),
    ],
)
def test_the_papers_lists_match_whole_words_harmless_ones_too(text, is_restricted):
    assert papers_vocabulary().holds(text) == is_restricted


def test_the_longest_phrase_wins():
    vocabulary = RestrictedVocabulary(["snake", "Snake oil", "half-wit"], "ours")
    assert vocabulary.find(["snake", "oil", "for", "a", "half", "-", "wit", "snake"]) == [(0, 2), (4, 7), (7, 8)]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("list.txt", b"# Ours\nnoob - a beginner\n\nScrub\n"),
        ("list.txt", "scrub\r\nNOOB\r\n".encode("utf-16")),
        ("list.csv", b"Word;removed\nnoob;12\nscrub;7\n"),
    ],
)
def test_a_users_list_takes_the_place_of_the_papers(tmp_path, name, content):
    (tmp_path / name).write_bytes(content)
    vocabulary = restricted_vocabulary(Config(restricted_words=tmp_path / name))
    assert vocabulary.entries == ["noob", "scrub"]
    assert name in vocabulary.signature


def test_a_missing_or_wordless_list_is_refused(tmp_path):
    config = Config(restricted_words=tmp_path / "list.txt")
    with pytest.raises(InputError, match=r"list\.txt can't be read"):
        restricted_vocabulary(config)
    config.restricted_words.write_text("# Nothing yet\n")
    with pytest.raises(InputError, match="holds no words"):
        restricted_vocabulary(config)
    config.restricted_words.write_text("noob\n🍆\n")
    with pytest.raises(InputError, match="lists '🍆', but only words"):
        restricted_vocabulary(config)


def test_a_table_with_no_column_of_words_is_refused(tmp_path):
    (tmp_path / "list.csv").write_text("slur,removed\nnoob,12\n")
    with pytest.raises(InputError, match="no column called word"):
        restricted_vocabulary(Config(restricted_words=tmp_path / "list.csv"))
