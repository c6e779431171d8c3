import pytest
from sacrebleu import CHRF

from redaction.metrics.base import Pair
from redaction.metrics.chrf import Chrf
from tests.redaction.metrics.pairs import OUTPUTS, PAIRS, REFERENCES, scored


def test_chrf_is_sacrebleus_on_the_comments_that_have_references():
    expected = CHRF(lowercase=True).corpus_score(OUTPUTS, REFERENCES).score
    assert scored(Chrf, [*PAIRS, Pair("Damn it", "Oh no")]) == pytest.approx(expected)
