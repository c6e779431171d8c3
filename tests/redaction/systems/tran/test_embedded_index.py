import math
import random
from collections import Counter

import pytest

from redaction import Config, ModelError
from redaction.systems.tran.embedded_index import write_embedded_index
from redaction.systems.tran.retrieve import open_index
from redaction.systems.tran.tfidf import terms

TAGS = ["NOUN", "VERB", "DET", "ADJ", "PRON+AUX"]


def plain_cosines(query, sequences):
    frequency = Counter(term for tags in sequences for term in set(terms(tags)))

    def unit(tags):
        vector = {
            term: math.sqrt(uses) * (1 + math.log((len(sequences) + 1) / (frequency[term] + 1)))
            for term, uses in Counter(terms(tags)).items()
            if frequency[term]
        }
        return {term: weight / math.hypot(*vector.values()) for term, weight in vector.items()}

    asked = unit(query)
    return {tags: sum(weight * asked.get(term, 0) for term, weight in unit(tags).items()) for tags in sequences}


def test_it_finds_what_a_plain_tf_idf_search_finds(tmp_path):
    rng = random.Random(0)
    sequences = {tuple(rng.choices(TAGS, k=rng.randint(3, 9))) for _ in range(200)}
    write_embedded_index(sequences, tmp_path)
    index = open_index(tmp_path)
    for _ in range(10):
        query = tuple(rng.choices([*TAGS, "[BW]"], k=7))
        expected, found = plain_cosines(query, sequences), index.search(query, 10)
        assert [similarity for _, similarity in found] == pytest.approx(sorted(expected.values())[:-11:-1], abs=1e-5)
        assert all(expected[tags] == pytest.approx(similarity, abs=1e-5) for tags, similarity in found)


def test_word_order_counts_and_a_small_index_gives_what_it_has(tmp_path):
    write_embedded_index([("DET", "NOUN", "VERB"), ("VERB", "NOUN", "DET")], tmp_path)
    found = open_index(tmp_path).search(("VERB", "NOUN", "[BW]", "DET"), 10)
    assert [tags for tags, _ in found] == [("VERB", "NOUN", "DET"), ("DET", "NOUN", "VERB")]


def test_the_shipped_index_knows_a_common_shape():
    tags = ("DET", "NOUN", "AUX", "ADV", "ADJ", "PUNCT")
    assert open_index(Config().tag_index).search(tags, 1) == [(tags, pytest.approx(1, abs=1e-5))]


def test_a_folder_with_no_index_is_named(tmp_path):
    with pytest.raises(ModelError, match=tmp_path.name):
        open_index(tmp_path)
