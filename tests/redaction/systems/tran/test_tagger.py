import pytest

from redaction import Config, ModelError
from redaction.systems.tran.tagger import Tagger


def test_each_token_gets_one_tag_and_a_contraction_gets_both_its_parts():
    sentences = [["The", "old", "bus", "stopped", "."], ["i", "don’t", "think", "it's", "late"]]
    assert Tagger(Config()).tag(sentences) == [
        ("DET", "ADJ", "NOUN", "VERB", "PUNCT"),
        ("PRON", "AUX+PART", "VERB", "PRON+AUX", "ADJ"),
    ]


def test_a_folder_with_no_tagger_is_named(tmp_path):
    with pytest.raises(ModelError, match=tmp_path.name):
        Tagger(Config(tagger=str(tmp_path)))
