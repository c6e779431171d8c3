import pytest
from hypothesis import given
from hypothesis import strategies as st

from redaction.text.sentences import MAX_TOKENS, split_sentences
from redaction.text.tokens import tokenize, visible


def split(text):
    return [text[tokens[0].start : tokens[-1].end] for tokens in split_sentences(text, tokenize(text))]


@pytest.mark.parametrize(
    "sentences",
    [
        ["It rained.", "We left!", "why not?"],
        ["Prof. Smith came at 5 p.m. with J. Doe.", "Good."],
        ['He said "Stop."', "She did."],
        ["Well... maybe not."],
        ["It costs 3.50 at example.com today."],
    ],
)
def test_sentence_ends(sentences):
    assert split(" ".join(sentences)) == sentences


def test_a_line_is_a_sentence_and_keeps_its_list_marker():
    assert split("Do this:\r\n1. Open it\r\n2. Close it") == ["Do this:", "1. Open it", "2. Close it"]


@pytest.mark.parametrize(
    "text", ["good<br>bad", "<p>good</p><p>bad</p>", "<li>good<li>bad", "[list][*]good[*]bad[/list]"]
)
def test_markup_that_ends_a_line_ends_a_sentence(text):
    words = [[token.text for token in visible(tokens)] for tokens in split_sentences(text, tokenize(text))]
    assert list(filter(None, words)) == [["good"], ["bad"]]


def test_a_run_on_sentence_is_cut_between_clauses():
    clause = "word " * 39 + "end,"
    assert split(f"{clause} {clause}") == [clause, clause]


@given(st.lists(st.sampled_from(["word", "And", ".", ",", "\n", "🎉", '"']), max_size=300).map(" ".join))
def test_every_token_lands_in_one_short_sentence(text):
    sentences = split_sentences(text, tokenize(text))
    assert [token for sentence in sentences for token in sentence] == tokenize(text)
    assert all(0 < len(sentence) <= MAX_TOKENS for sentence in sentences)
