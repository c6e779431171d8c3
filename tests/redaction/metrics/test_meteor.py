import pytest
from nltk.translate.meteor_score import single_meteor_score

from redaction import Config, ModelError
from redaction.metrics import wordnet
from redaction.metrics.base import Pair
from redaction.metrics.meteor import Meteor
from redaction.text.tokens import plain_tokens
from tests.redaction.metrics.pairs import PAIRS, scored


class NoSynonyms:
    def synsets(self, word):
        return []


@pytest.fixture
def no_wordnet(monkeypatch, tmp_path):
    monkeypatch.setattr(wordnet, "DEBIAN_FOLDER", tmp_path)


@pytest.mark.parametrize("pair", PAIRS)
def test_without_wordnet_it_is_nltks_and_says_so(no_wordnet, pair):
    expected = single_meteor_score(plain_tokens(pair.source), plain_tokens(pair.output), wordnet=NoSynonyms())
    assert scored(Meteor, [pair]) == pytest.approx(100 * expected)
    assert "synonyms:none" in Meteor(Config()).signature


@pytest.mark.skipif(not wordnet.DEBIAN_FOLDER.is_dir(), reason="WordNet is missing: install wordnet-base")
def test_synonyms_match_in_any_form():
    meteor = Meteor(Config())
    [(value, _)] = meteor.statistics([Pair("he bought two damn cars", "he purchased two automobiles")])
    # All 4 words match, of the source's 5, in 2 chunks.
    assert value == pytest.approx(100 * (1 - 0.5 * (2 / 4) ** 3) * 0.8 / (0.9 + 0.1 * 0.8))
    assert "synonyms:wordnet-3" in meteor.signature


def test_a_wrong_folder_is_named(tmp_path):
    with pytest.raises(ModelError, match="REPHRAIN_WORDNET"):
        Meteor(Config(wordnet=tmp_path))
