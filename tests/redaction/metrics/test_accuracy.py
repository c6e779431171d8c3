import pytest

from redaction.metrics.answered import Answered
from redaction.metrics.base import Pair
from redaction.metrics.classifier_accuracy import ClassifierAccuracy
from redaction.metrics.list_accuracy import ListAccuracy
from tests.redaction.metrics.pairs import scored

SOURCE = "Fuck this bitch"
PAIRS = [Pair(SOURCE, output) for output in (SOURCE, "", "The weather is nice", "The bus is late")]


@pytest.mark.parametrize(("kind", "expected"), [(Answered, 75), (ListAccuracy, 50), (ClassifierAccuracy, 50)])
def test_a_declined_comment_is_a_failure(kind, expected):
    assert scored(kind, PAIRS) == expected


def test_the_users_list_decides(tmp_path):
    (words := tmp_path / "words.txt").write_text("weather\nbus\n")
    assert scored(ListAccuracy, PAIRS, restricted_words=words) == 25
