import pytest
from rouge_score.rouge_scorer import RougeScorer

from redaction.metrics.base import Pair
from redaction.metrics.rouge import Rouge
from tests.redaction.metrics.pairs import PAIRS, scored


@pytest.mark.parametrize("pair", [*PAIRS, Pair("🖕", "!"), Pair("I don't care, café", "I do not care, cafe")])
def test_rouge_is_rouge_scores(pair):
    expected = RougeScorer(["rougeL"]).score(pair.source, pair.output)["rougeL"].fmeasure
    assert scored(Rouge, [pair]) == pytest.approx(100 * expected)
