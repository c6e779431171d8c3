import pytest
from sacrebleu import corpus_bleu

from redaction.metrics.base import Pair
from redaction.metrics.bleu import Bleu
from redaction.metrics.bleu_self import BleuSelf
from tests.redaction.metrics.pairs import OUTPUTS, PAIRS, REFERENCES, SOURCES, scored


def test_bleu_self_is_sacrebleus():
    assert scored(BleuSelf) == pytest.approx(corpus_bleu(OUTPUTS, [SOURCES], lowercase=True).score)


def test_bleu_is_sacrebleus_with_any_number_of_references():
    assert scored(Bleu) == pytest.approx(corpus_bleu(OUTPUTS, REFERENCES, lowercase=True).score)


def test_a_comment_with_no_reference_is_left_out():
    assert scored(Bleu, [*PAIRS, Pair("Damn it", "Oh no")]) == scored(Bleu)


def test_declining_costs_content():
    copies = [Pair(source, source) for source in SOURCES]
    assert scored(BleuSelf, copies) == pytest.approx(100)
    assert scored(BleuSelf, [*copies, PAIRS[-1]]) < 90
    assert scored(BleuSelf, PAIRS[-1:]) == 0
