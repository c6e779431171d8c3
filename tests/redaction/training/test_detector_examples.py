import random

import regex

from redaction import Harm
from redaction.training import detector_data, real_comments, written
from redaction.training.detector_examples import UNKNOWN, PublicLabels, from_real, from_written
from redaction.training.real_comments import LabelledComment
from redaction.training.written import Marked, WrittenComment

TEXT = "It opens at six. You clown. He called me a moron."
ENTRIES = ((17, 27, "is?"), (28, 49, "r"))


def marked(sentence, label):
    return [word for word, value in zip(sentence.words, sentence.token_labels[label], strict=True) if value == 1]


def test_each_sentence_of_a_real_comment_has_its_own_labels():
    civil, insult, report = from_real(LabelledComment(TEXT, ENTRIES), PublicLabels({}, {}, {})).sentences
    assert not any(civil.labels.values())
    assert {name: value for name, value in insult.labels.items() if value} == {
        "offensive": 1,
        "insult": 1,
        "scorn": 0.5,
    }
    assert (marked(insult, "offends"), marked(report, "offends"), marked(report, "reported")) == (
        ["clown"],
        [],
        ["moron"],
    )


def test_the_raters_shares_speak_for_the_whole_comment():
    public = PublicLabels({TEXT: set(range(21, 26))}, {TEXT: {Harm.INSULT: 0.0, Harm.THREAT: 0.2}}, {})
    example = from_real(LabelledComment(TEXT, ENTRIES), public)
    assert 0 < example.label(Harm.INSULT) < 0.5
    assert example.label(Harm.THREAT) == 0
    assert marked(example.sentences[1], "stands out") == ["clown"]


def test_a_written_threat_does_not_say_which_sentence_holds_it():
    sentences = tuple(Marked(tuple(text.split()), frozenset()) for text in ("nice barn", "it would burn well"))
    example = from_written(WrittenComment("threat", sentences))
    assert [Harm.THREAT in sentence.labels for sentence in example.sentences] == [False, False]
    assert [example.label(harm) for harm in (Harm.THREAT, Harm.SELF_HARM, Harm.SCORN)] == [1, 0, UNKNOWN]


def test_only_the_comments_in_the_data_are_read(monkeypatch):
    lines = [f"{real_comments.fingerprint(TEXT)} 17-27:is? 28-49:r", "0000000000 clean"]
    monkeypatch.setattr(written, "lines", lambda folder: lines)
    assert list(real_comments.labelled_among(["Hello", TEXT, TEXT])) == [LabelledComment(TEXT, ENTRIES)]


def test_every_line_of_labels_is_well_formed():
    line_format = regex.compile(rf"[0-9a-f]{{10}}(?: clean|(?: \d+-\d+:(?:[{''.join(real_comments.LETTERS)}]\??)+)+)")
    lines = written.lines("real-comments")
    assert lines
    assert [line for line in lines if not line_format.fullmatch(line)] == []


def test_a_varied_comment_keeps_a_label_for_each_word_and_loses_its_fictional_number():
    example = from_written(WrittenComment("details", (Marked(("ring", "555-0142", "."), frozenset()),)))
    varied = [detector_data._varied(example, random.Random(seed)).sentences[0] for seed in range(20)]
    assert {len(one.words) for one in varied} == {2, 3}
    assert all(len(one.words) == len(one.token_labels["offends"]) and "555-0142" not in one.words for one in varied)


def test_a_rewrite_is_made_from_its_edits(monkeypatch):
    lines = [
        f'{real_comments.fingerprint(TEXT)} rewrite [[12,15,"ten"],[17,28,""]]',
        f"{real_comments.fingerprint('Fool')} abuse",
    ]
    monkeypatch.setattr(written, "lines", lambda folder: lines)
    rewritten, declined = real_comments.rewritten_among([TEXT, "Hello", "Fool"])
    assert (rewritten.rewrite, declined.label, declined.edits) == (
        "It opens at ten. He called me a moron.",
        "abuse",
        (),
    )


def test_every_line_of_rewrites_is_well_formed():
    line_format = regex.compile(r'[0-9a-f]{10} (?:clean|abuse|grave|rewrite \[(?:\[\d+,\d+,"(?:[^"\\]|\\.)*"\],?)+\])')
    lines = written.lines("real-rewrites")
    assert lines
    assert [line for line in lines if not line_format.fullmatch(line)] == []
