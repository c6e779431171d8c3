import pytest

from redaction.detection.disguises import Unmasker
from redaction.detection.lexicon import shipped_lexicon
from redaction.text.shown import Shown
from redaction.text.tokens import tokens_of

UNMASKER = Unmasker(shipped_lexicon())


def read(text):
    shown = Shown(text)
    return tokens_of(shown, UNMASKER.find(shown))


def listed(text):
    tokens = read(text)
    return [(text[token.start : token.end], token.text) for token in tokens if shipped_lexicon().lists(token.text)]


@pytest.mark.parametrize(
    ("disguise", "word"),
    [
        ("m0r0n", "moron"),
        ("@sshole", "asshole"),
        ("sh!tty", "shitty"),
        ("$h1t", "shit"),
        ("f***", "fuck"),
        ("f**ing", "fucking"),
        ("****ing", "fucking"),
        ("f#$%ing", "fucking"),
        ("sh-t", "shit"),
        ("c r a p", "crap"),
        ("s.h.i.t", "shit"),
        ("m_o_r_o_n", "moron"),
        ("s h 1 t", "shit"),
        ("cr\0ap", "crap"),
        ("fu ck", "fuck"),
        ("craaaaap", "crap"),
        ("bitchh", "bitch"),
        ("ｓｈｉｔ", "shit"),
        ("𝐜𝐫𝐚𝐩", "crap"),
        ("mоrоn", "moron"),
        ("cr\u200dap", "crap"),
        ("ḟück", "fuck"),
        (r"cr\*p", "crap"),
        ("cr**a**p", "crap"),
        ("cr~~a~~p", "crap"),
        ("m<b>or</b>on", "moron"),
        ("m[i]or[/i]on", "moron"),
        ("cr<!-- -->ap", "crap"),
        ("cr&#x61;p", "crap"),
        ("cr&shy;ap", "crap"),
        ("ᴄʀᴀᴘ", "crap"),
        ("🇨 🇷 🇦 🇵", "crap"),
        ("🇨🇷🇦🇵", "crap"),
        ("🅲🆁🅰🅿", "crap"),
        ("sh1tf4ced", "shitfaced"),
        ("mroon", "moron"),
        ("stuppid", "stupid"),
        ("imbicile", "imbecile"),
    ],
)
def test_a_disguise_is_found_where_it_was_typed(disguise, word):
    assert listed(f"Oh 🙂 {disguise}, again") == [(disguise, word)]


def test_a_spelled_out_run_is_divided_into_words():
    assert listed("what a b i t c h") == [("b i t c h", "bitch")]


def test_a_long_spelled_out_run_is_read_to_its_end():
    assert listed("m o r o n i d i o t s " * 30) == [("m o r o n", "moron"), ("i d i o t s", "idiots")] * 30


def test_stray_letters_do_not_hide_a_spelled_out_word():
    assert listed("m o r o n x d") == [("m o r o n", "moron")]


@pytest.mark.parametrize("disguise", ["k1ll", "k!ll", "kiiiill", "kіll", "k i l l"])
def test_the_model_reads_an_unlisted_word_without_its_disguise(disguise):
    assert [token.text for token in read(disguise)] == ["kill"]


@pytest.mark.parametrize(
    ("joined", "words"),
    [
        ("#WhatAMoron", "# what a moron"),
        ("youaresodumb", "you are so dumb"),
        ("gokillyourself", "go kill yourself"),
        ("totalmoron", "total moron"),
        ("#LateTrains", "# late trains"),
        ("looser", "looser"),
        ("JavaScript", "javascript"),
    ],
)
def test_hashtags_and_joined_abuse_are_read_as_words(joined, words):
    assert " ".join(token.text for token in read(joined)) == words


@pytest.mark.parametrize(
    "text",
    [
        *["`you moron`", "[code]you moron[/code]", "<pre class='a'>you moron</pre>", "<moron>Kim</x>"],
        *["ok<:wave:80351110>moron", "ok<img src='a.png'>moron", "~~moron~~genius", "see[moron](https://example.com)"],
    ],
)
def test_markup_does_not_hide_abuse(text):
    assert listed(text) == [("moron", "moron")]


def test_a_number_does_not_hide_abuse():
    assert [word for _, word in listed("cunt69 and f4g-123")] == ["cunt", "fag"]


@pytest.mark.parametrize(
    "text",
    [
        "The A55 is shut and bus 455 is late",
        "It took 45s and cost $55",
        "c l a s s",
        "The Shiite cleric",
        "Pissarides botches the skunk slots",
        "the snobbish crapshoot, damnation",
        "Dr Moren met the bustard expert",
        "#TherapistLife in Scunthorpe",
        "build 5h17a9c, key D1CK-88F2, token k9sh17x4b",
        "🇦🇷🇸🇪 was a good match",
        "**Option A** or **Plan B**",
        "n*m is x*y, and I got an A*",
        "it's hit a t-shirt",
        "commit fa66075 in C++",
        "see https://example.com/sh1t and `crap()`",
    ],
)
def test_ordinary_text_is_no_disguise(text):
    assert listed(text) == []
