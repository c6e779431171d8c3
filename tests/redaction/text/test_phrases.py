from fnmatch import fnmatchcase

from hypothesis import given, settings
from hypothesis import strategies as st

from redaction.text.phrases import Phrases

WORDS = st.text("ab", min_size=1, max_size=5)
PATTERNS = st.lists(st.text("ab*", min_size=1, max_size=4), min_size=1, max_size=2).filter(
    lambda words: "".join(words).strip("*")
)


@settings(max_examples=300)
@given(st.lists(PATTERNS, max_size=5), st.lists(WORDS, max_size=6))
def test_it_agrees_with_trying_each_pattern_at_each_word(patterns, words):
    phrases = Phrases((pattern, at) for at, pattern in enumerate(patterns))
    expected = []
    for end in range(1, len(words) + 1):
        fitting = [
            (words[end - len(pattern) : end], at)
            for at, pattern in enumerate(patterns)
            if len(pattern) <= end and all(map(fnmatchcase, words[end - len(pattern) : end], pattern))
        ]
        expected += fitting[-1:]
    assert [(words[start:end], at) for start, end, at in phrases.find(words)] == expected


def test_patterns_that_would_stall_a_backtracking_matcher_end():
    phrases = Phrases(([f"{'*a' * 20}*{number}"], number) for number in range(2_000))
    assert list(phrases.find(["a" * 20_000, f"{'a' * 20}7"])) == [(1, 2, 7)]


def test_a_star_can_be_taken_literally():
    assert Phrases([(["a*"], 1)], wildcard=None).longest(["ab", "a*"]) == [(1, 2, 1)]
