from redaction.training import written
from redaction.training.detector_examples import GRAVE


def test_every_comment_has_a_known_label_and_marks_only_if_it_offends():
    comments = list(written.comments())
    assert {comment.label for comment in comments} == {"clean", "insult", "profanity", "scorn", *GRAVE}
    marked = [comment for comment in comments if any(sentence.offending for sentence in comment.sentences)]
    assert [comment for comment in marked if comment.label == "clean"] == []
    assert {one for one in comments if one.label in {"profanity", "scorn"}} <= set(marked)
    assert [one for one in comments for sentence in one.sentences if set("[]{}") & set(sentence.tokens)] == []


def test_every_pair_marks_an_offence_and_changes_it():
    pairs = list(written.pairs())
    assert pairs
    assert [pair for pair in pairs if not pair.source.offending or pair.rewrite == pair.source.tokens] == []
    assert [pair for pair in pairs if set("[]{}|") & {*pair.source.tokens, *pair.rewrite}] == []
