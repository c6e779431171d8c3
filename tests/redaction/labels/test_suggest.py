from math import log, sqrt

import pytest

from redaction import InputError
from redaction.labels.restricted import RestrictedVocabulary
from redaction.labels.suggest import Counts, log_odds, suggest_words

SMALL_TALK = ["The match starts at noon", "Thanks for the recipe", "My train was late"] * 20


def suggested(removed, kept=(), vocabulary=None):
    """Each of the comments twelve times over, among small talk that is on both sides."""
    found = suggest_words([*removed] * 12 + SMALL_TALK, [*kept] * 12 + SMALL_TALK, vocabulary)
    return {suggestion.word: suggestion for suggestion in found}


def test_the_statistic_follows_a_worked_example():
    # The prior is 20 comments, of which 4 hold the term, as 40 of all 200 do.
    expected = log((30 + 4) / (70 + 16)) - log((10 + 4) / (90 + 16))
    deviation = sqrt(1 / 34 + 1 / 86 + 1 / 14 + 1 / 106)
    assert log_odds(Counts(30, 10), Counts(100, 100)) == pytest.approx((expected, expected / deviation))


def test_a_word_comes_with_its_counts_and_its_shortest_example():
    found = suggested(["You are a Grobnik", "The grobnik was late at the match, you know"], ["I know the match"])
    assert list(found) == ["grobnik"]
    assert (found["grobnik"].removed, found["grobnik"].kept, found["grobnik"].example) == (24, 0, "You are a Grobnik")


def test_one_rant_counts_once():
    assert suggest_words([*SMALL_TALK, "grobnik " * 500], SMALL_TALK) == []


def test_a_phrase_is_suggested_only_where_its_words_are_harmless_apart():
    found = suggested(["Shut up", "A soup goblin", "Vile grobnik"], ["Shut the gate", "Hot soup", "The goblin costume"])
    assert set(found) == {"shut up", "soup goblin", "vile", "grobnik"}


def test_function_words_links_mentions_and_pieces_of_disguises_are_never_suggested():
    assert suggested(["You, @someone, are not so f*cking https://example.org/page"]) == {}


def test_listed_words_and_names_of_groups_are_told_apart():
    found = suggested(["Grobnik", "Twerp", "Muslims"], vocabulary=RestrictedVocabulary(["twerp"], "ours"))
    flags = {word: (one.listed, one.names_group) for word, one in found.items()}
    assert flags == {"grobnik": (False, False), "twerp": (True, False), "muslims": (False, True)}


def test_too_few_comments_are_refused_and_blank_ones_do_not_count():
    with pytest.raises(InputError, match="1 removed and 60 kept"):
        suggest_words(["grobnik", *[" "] * 50], SMALL_TALK)
