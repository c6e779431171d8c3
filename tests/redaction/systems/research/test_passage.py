import pytest

from redaction.systems.research.passage import MOST_TOKENS, passages


@pytest.mark.parametrize(
    ("source", "words", "text"),
    [
        ("Damn, the NASA bus is late!", "the nasa bus is late !", "The NASA bus is late!"),
        ("The damn bus is late", "now the bus is late", "Now the bus is late"),
        ("Ask @sam about this sh1t 🙂", "ask user about this thing", "Ask @sam about this thing 🙂"),
        ("@sam is a damn liar", "well user is a liar", "well @sam is a liar"),
        ("read this damn page https://example.com/A", "link read this page", "https://example.com/A read this page"),
        ("Quenneville is a damn liar", "and quenneville is a liar", "And Quenneville is a liar"),
        ("Late again is the damn BBC", "the bbc is late again", "The BBC is late again"),
    ],
)
def test_new_words_come_out_in_the_authors_case_and_spacing(detector, source, words, text):
    (passage,) = passages(detector.analyse([source])[0])
    assert passage.as_text(words.split()) == text


def test_a_long_sentence_is_cut_between_clauses_and_its_offence_goes_with_its_part(detector):
    first = "We waited at the stop by the old market for most of the morning in the rain,"
    second = "and then the fucking bus went straight past us without so much as slowing down."
    parts = list(passages(detector.analyse([f"{first} {second}"])[0]))
    assert [part.sentence.text for part in parts] == [first, second]
    assert all(len(part.words) <= MOST_TOKENS for part in parts)
    assert [[part.words[index] for index in part.sentence.offending] for part in parts] == [[], ["fucking"]]
