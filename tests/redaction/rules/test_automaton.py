from fnmatch import fnmatchcase

from hypothesis import given, settings
from hypothesis import strategies as st

from redaction import Rule
from redaction.rules.automaton import Automaton
from redaction.rules.units import pattern_units, units

WORDS = st.text("ab", min_size=1, max_size=5)
PATTERNS = st.lists(st.text("ab*", min_size=1, max_size=4), min_size=1, max_size=2).filter(
    lambda words: "".join(words).strip("*")
)


@settings(max_examples=300)
@given(st.lists(PATTERNS, max_size=5), st.lists(WORDS, max_size=6))
def test_it_agrees_with_trying_each_pattern_at_each_word(patterns, words):
    automaton = Automaton((pattern_units(Rule(" ".join(pattern)).pattern), at) for at, pattern in enumerate(patterns))
    expected = []
    for end in range(1, len(words) + 1):
        fitting = [
            (words[end - len(pattern) : end], at)
            for at, pattern in enumerate(patterns)
            if len(pattern) <= end and all(map(fnmatchcase, words[end - len(pattern) : end], pattern))
        ]
        expected += fitting[-1:]
    found = automaton.find(units(" ".join(words)))
    assert [([unit.text for unit in match if unit.is_word], at) for match, at in found] == expected


def test_patterns_that_would_stall_a_backtracking_matcher_end():
    automaton = Automaton(([f"{'*a' * 20}*{number}"], number) for number in range(2_000))
    assert [number for _, number in automaton.find(units(f"{'a' * 20_000} {'a' * 20}7"))] == [7]
