from redaction.detection.model import SENTENCE_LABELS
from redaction.training import written


def test_every_sentence_has_a_known_label_and_marks_only_if_it_offends():
    examples = list(written.sentences())
    assert {label for label, _ in examples} == {"clean", "insult", *SENTENCE_LABELS[1:]} - {"abuse"}
    assert [marked for label, marked in examples if bool(marked.offending) == (label == "clean")] == []


def test_every_pair_marks_an_offence_and_changes_it():
    pairs = list(written.pairs())
    assert pairs
    assert [pair for pair in pairs if not pair.source.offending or pair.rewrite == pair.source.tokens] == []
    assert [pair for pair in pairs if set("[]{}|") & {*pair.source.tokens, *pair.rewrite}] == []
