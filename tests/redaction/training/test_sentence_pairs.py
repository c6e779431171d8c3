import pytest

from redaction import Config
from redaction.training.own_samples import best_samples
from redaction.training.real_comments import RewrittenComment
from redaction.training.sentence_pairs import sentence_pairs

TEXT = "You moron. The shop shuts at six. The damn lift is broken."


def rewrites(detector, label, *edits):
    pairs = sentence_pairs([RewrittenComment(TEXT, label, edits)], detector)
    return {" ".join(pair.source.tokens): " ".join(pair.rewrite) for pair in pairs if pair.source.offending}


def test_each_sentence_is_paired_with_what_became_of_it(detector):
    found = rewrites(detector, "rewrite", (0, 11, ""), (38, 43, ""))
    assert found == {"you moron .": "", "the damn lift is broken .": "the lift is broken ."}


@pytest.mark.parametrize("edit", [(38, 42, "shop"), (30, 42, "seven, and the")])
def test_words_that_move_between_sentences_teach_nothing(detector, edit):
    assert "the damn lift is broken ." not in rewrites(detector, "rewrite", edit)


def test_a_grave_comment_teaches_nothing(detector):
    assert rewrites(detector, "grave") == {}


def test_its_own_samples_are_its_sure_rewrites(detector):
    texts = ["It opens at six. The fucking lift is broken. Use the stairs.", "You are a moron.", "Thanks!"]
    samples = best_samples(texts, detector, Config.from_env())
    assert [one.rewrite for one in samples] == ["It opens at six. The lift is broken. Use the stairs."]
