import math

import pytest

from redaction import Config, ModelError
from redaction.metrics.base import Pair
from redaction.metrics.content_preservation import ContentPreservation
from tests.redaction.metrics.pairs import scored

GLOVE = b"the 1 0\nbus stop 9 9\nbus 0 2\ndamn -1 1\n"
PAIR = Pair("The damn bus!", "the unheard-of bus")


@pytest.fixture
def vectors(tmp_path):
    def write(content):
        (path := tmp_path / "glove.txt").write_bytes(content)
        return path

    return write


@pytest.mark.parametrize("content", [GLOVE, b"4 2\n" + GLOVE, b"\xef\xbb\xbf" + GLOVE.replace(b"\n", b" \r\n")])
def test_a_worked_example(vectors, content):
    # Minimum, mean and maximum are (-1, 0, 0, 1, 1, 2) before and (0, 0, 0.5, 1, 1, 2) after.
    expected = 6 / math.sqrt(7 * 6.25)
    assert scored(ContentPreservation, [PAIR], word_vectors=vectors(content)) == pytest.approx(expected)


def test_a_declined_comment_scores_nothing_and_an_unknown_one_is_left_out(vectors):
    metric = ContentPreservation(Config(word_vectors=vectors(GLOVE)))
    assert metric.statistics([Pair("the bus", ""), Pair("zzz", "the bus")]) == [(0, 1), (0, 0)]
    assert "vectors:glove.txt|dim:2" in metric.signature


@pytest.mark.parametrize(
    ("content", "cause"),
    [(b"", "holds no vectors"), (b"PK\3\4 \xff\xfe", "plain text"), (b"the 1 0\nbus 1\n", "Line 2 .* 1 numbers")],
)
def test_a_bad_file_is_explained(vectors, content, cause):
    with pytest.raises(ModelError, match=cause):
        scored(ContentPreservation, [PAIR], word_vectors=vectors(content))


def test_the_substitute_ranks_by_meaning_and_is_named():
    metric, source = ContentPreservation(Config()), "This damn bus is late"
    outputs = [source, "This bus is late", "Purple cats enjoy music"]
    same, near, far = (value for value, _ in metric.statistics([Pair(source, output) for output in outputs]))
    assert same == pytest.approx(1)
    assert same > near > far
    assert "all-MiniLM-L6-v2-input-embeddings|substitute-for:glove" in metric.signature
