from itertools import permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from redaction.systems.tran.generate import best_drafts
from redaction.systems.tran.match import match, slot_origins

tag_sequences = st.lists(st.sampled_from(["NOUN", "VERB", "DET"]), min_size=1, max_size=6).map(tuple)


def algorithm_1(words, tags, template):
    """The paper's matching as it is printed, with every assignment."""
    candidates = [(None,) * len(template)]
    for tag in set(tags) & set(template):
        own = [word for word, its_tag in zip(words, tags, strict=True) if its_tag == tag]
        slots = [slot for slot, its_tag in enumerate(template) if its_tag == tag]
        if len(own) >= len(slots):
            assignments = [dict(zip(slots, chosen, strict=True)) for chosen in permutations(own, len(slots))]
        else:
            assignments = [dict(zip(chosen, own, strict=True)) for chosen in permutations(slots, len(own))]
        candidates = [
            tuple(assignment.get(slot, word) for slot, word in enumerate(candidate))
            for candidate in candidates
            for assignment in assignments
        ]
    return set(candidates)


@given(tag_sequences, tag_sequences)
def test_with_no_bound_it_is_algorithm_1(tags, template):
    words = [str(place) for place in range(len(tags))]
    assert {draft for draft, _ in match(words, tags, template, 1000)} == algorithm_1(words, tags, template)


@given(tag_sequences, tag_sequences, st.integers(1, 8))
def test_with_a_bound_it_gives_those_that_move_the_words_least(tags, template, most):
    words = [str(place) for place in range(len(tags))]
    origins = slot_origins(tags, template)

    def distance(draft):
        return sum(abs(int(word) - origin) for word, origin in zip(draft, origins, strict=True) if word)

    every = sorted(map(distance, algorithm_1(words, tags, template)))
    assert [distance(draft) for draft, _ in match(words, tags, template, most)] == pytest.approx(every[:most])


def test_a_repeated_word_gives_each_draft_once():
    words, tags = ["the", "cat", "the", "dog"], ("DET", "NOUN", "DET", "NOUN")
    drafts = [draft for draft, _ in match(words, tags, tags, 10)]
    assert drafts == [("the", "cat", "the", "dog"), ("the", "dog", "the", "cat")]


def test_a_restricted_word_is_never_placed():
    words, tags = ["the", "damn", "bus", "left"], ("DET", "[BW]", "NOUN", "VERB")
    assert match(words, tags, ("DET", "ADJ", "NOUN", "VERB"), 5) == [(("the", None, "bus", "left"), 0)]


@pytest.mark.parametrize("words", [[str(place) for place in range(28)], ["spam"] * 28])
def test_a_sentence_with_astronomically_many_assignments_ends(words):
    assert match(words, ("NOUN",) * 28, ("NOUN",) * 28, 16)[0] == (tuple(words), 0)


def test_every_template_gets_a_draft_before_any_gets_a_second():
    tags = ("NOUN", "VERB", "NOUN")
    drafts = best_drafts(("cats", "chase", "mice"), tags, [tags, (*tags, "ADV")], 3)
    assert drafts == {("cats", "chase", "mice"): 0, ("cats", "chase", "mice", None): 1, ("mice", "chase", "cats"): 0}
