import regex

from redaction.text.tokens import plain_tokens
from redaction.training import relabelled, written
from redaction.training.relabelled import Row


def offences(marked):
    return [marked.tokens[index] for index in sorted(marked.offending)]


def test_edits_are_made_in_order_and_on_whole_words():
    row = Row("light", "the class is a damn mess, you ass.", (("[damn]", ""), (", you [ass]", "")))
    pair = row.pair()
    assert offences(pair.source) == ["damn", "ass"]
    assert pair.rewrite == plain_tokens("the class is a mess.")
    assert offences(row.marked(mended=1)) == ["ass"]


def test_a_listed_phrase_is_marked_whole():
    assert offences(Row("abuse", "oh fuck off", (("[fuck]", ""),)).marked()) == ["fuck", "off"]


def test_only_the_sentences_in_the_data_are_read(data, monkeypatch):
    key = relabelled.fingerprint(plain_tokens("What a clown."))
    lines = [f"{key} courteous {{what a [clown]|i disagree}}", "0000000000 clean"]
    monkeypatch.setattr(written, "lines", lambda folder: lines)
    (row,) = relabelled.rows(data)
    assert (row.label, row.pair().rewrite) == ("courteous", ("i", "disagree", "."))


def test_every_line_has_a_known_label_and_marks_only_if_it_offends():
    rewritten = r"(?:light|courteous)(?=.*\[)(?: \{[^{}|]+\|[^{}|]*\})+"
    declined = r"(?:threat|group|sexual|abuse)(?: \{\[[^{}|]+\]\})+"
    line_format = regex.compile(rf"[0-9a-f]{{10}} (?:clean|{rewritten}|{declined})")
    lines = written.lines("relabelled")
    assert lines
    assert [line for line in lines if not line_format.fullmatch(line)] == []
