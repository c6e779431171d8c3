import pytest

from redaction.systems.restore import restore
from redaction.text.edits import real_edits, with_articles
from redaction.text.tokens import tokenize, visible
from tests.redaction.marked import marked


@pytest.mark.parametrize(
    ("source", "proposal", "expected"),
    [
        ("teh  iPhone is [crap] !!", "teh iphone is awful.", "teh  iPhone is awful !!"),
        ("[Damn], the bus left.", "the bus left.", "The bus left."),
        ("[damn], the bus left", "the bus left", "the bus left"),
        ("[Damn] iPhones break.", "iphones break.", "iPhones break."),
        ("[Idiots] broke it.", "some people broke it.", "Some people broke it."),
        ("THIS APP IS [SHIT]", "this app is awful", "THIS APP IS AWFUL"),
        ("Your van is a [POS].", "your van is a wreck.", "Your van is a wreck."),
        ("[Screw] Mondays", "i hate mondays", "I hate Mondays"),
        ("It is a [damn] outrage", "it is a outrage", "It is an outrage"),
        ("Go left, you [fool], not right", "go left, not right", "Go left, not right"),
        ("It is **[damn]** slow", "it is slow", "It is slow"),
        ("How the *[fuck]* is it slow", "how is it slow", "How is it slow"),
        ("Well, it is [crap]", "well, i think it is bad", "Well, I think it is bad"),
        ("It is **[crap]** now", "it is bad now", "It is **bad** now"),
        ("It is **[damn] slow**", "it is slow", "It is **slow**"),
        ("2. [Damn] lid broke 🙃", "lid broke", "2. Lid broke 🙃"),
        ('He said "[damn] right" twice', 'he said "right" twice', 'He said "right" twice'),
        ("It’s [bullshit] again", "it's what's wrong again", "It’s what’s wrong again"),
        ("@kim the [damn] link https://example.com", "user the link link", "@kim the link https://example.com"),
    ],
)
def test_the_authors_typing_survives(source, proposal, expected):
    sentence = marked(source)
    edits = real_edits(sentence.plain, [token.text for token in visible(tokenize(proposal))], sentence.offending)
    assert restore(sentence, with_articles(sentence.plain, edits)) == expected
