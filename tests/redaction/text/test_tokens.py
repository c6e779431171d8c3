from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from redaction.text.tokens import Kind, tokenize, visible


def plain(text):
    return [token.text for token in visible(tokenize(text))]


def test_words_are_plain_and_numbers_stay_whole():
    assert plain("Don’t pay $1,200.50 by 2031-05-06!!") == ["don't", "pay", "$", "1,200.50", "by", "2031-05-06", "!!"]


@pytest.mark.parametrize(
    ("piece", "stand_in"),
    [
        ("https://example.com/a_(b)?c=1#d", "link"),
        ("www.example.org/path", "link"),
        ("someone@example.com", "link"),
        ("/usr/share/dict", "link"),
        ("notes.txt", "link"),
        ("@some_name", "user"),
        ("r/gardening", "user"),
        ("<@!80351110>", "user"),
        ("<#80351110>", "link"),
        ("`rm -rf build`", "code"),
        ("[code]x = <b>[/code]", "code"),
        ("<pre><code>x *= *y*</code></pre>", "code"),
        ("<code>x = `a` + b</code>", "code"),
        (r"u/some\_name\_42", "user"),
        ("```\nx = 1\n```", "code"),
        ("0a1b2c3d-0000-4abc-8def-0123456789ab", "code"),
    ],
)
def test_links_mentions_and_code_are_set_aside(piece, stand_in):
    text = f"See {piece}, please."
    (aside,) = [token for token in tokenize(text) if token.kind is Kind.ASIDE]
    assert (text[aside.start : aside.end], aside.text) == (piece, stand_in)


def test_the_models_see_through_markup_and_emoji():
    assert plain("> **Big** <i>news</i> 🎉 in [the guide](https://example.com) :)") == [
        "big",
        "news",
        "in",
        "the",
        "guide",
    ]


def test_angle_brackets_do_not_hide_prose():
    assert "clown" in plain("<a real clown>")


MARKUP = ["<b>", "</b>", "<br>", "<a href='", "'>", "[quote]", "[/quote]", "&amp;", "&#10", "**", "||", "`", "\\", "> "]
MARKED_UP = st.lists(st.sampled_from([*MARKUP, "<code>", "</code>", "ab", "](a.com)", " ", "\n", "🇦", "ᴀ", "."]))


@given(MARKED_UP.map("".join))
def test_tokens_of_any_markup_are_in_order_and_inside_the_text(text):
    edges = [0, *(edge for token in tokenize(text) for edge in (token.start, token.end)), len(text)]
    assert edges == sorted(edges)


@given(st.text(st.characters()))
def test_tokens_are_in_order_and_cover_all_but_spaces(text):
    tokens = tokenize(text)
    edges = [0, *(edge for token in tokens for edge in (token.start, token.end)), len(text)]
    assert all(left <= right for left, right in pairwise(edges))
    assert not "".join(text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True)).strip()
    assert all(token.text for token in visible(tokens))
