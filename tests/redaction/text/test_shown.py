import pytest

from redaction.text.shown import Shown


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        (r"2 \* 3 \_ 4", "2 * 3 _ 4"),
        ("**very** _nice_ ~~old~~ ||end|| >!twist!<", "very nice  old  end twist"),
        ("fish &amp; chips &#8364;5 &notice;", "fish & chips €5 &notice;"),
        ("one<br/>two <SPAN class='a>b'>three</SPAN>", "one\ntwo three"),
        ("<spoiler>end</spoiler> <sarcasm> <a real clown>", "end <sarcasm> <a real clown>"),
        ("[color=red]hot[/color] [sic]", "hot [sic]"),
        ("see [the guide](https://example.com) <:wave:80351110>", "see  the guide   "),
        ("`**a** &amp;` https://example.com/_a_", "`**a** &amp;` https://example.com/_a_"),
        ("f**k this s**t", "f**k this s**t"),
        ("ɢᴏᴏᴅ 🇩 🇦 🇾", "good d a y"),
        ("ɢᴏᴏᴅ day 🇫🇷 🇩🇪", "good day 🇫🇷 🇩🇪"),
    ],
)
def test_a_comment_reads_as_it_would_be_shown(typed, shown):
    assert Shown(typed).text == shown


def test_offsets_lead_back_to_what_was_typed():
    shown = Shown("<p>Caf&eacute; <b>no</b>ir</p>")
    words = [(shown.text.index(word), len(word)) for word in ("Café", "noir")]
    assert [shown.source[slice(*shown.in_source(at, at + size))] for at, size in words] == ["Caf&eacute;", "no</b>ir"]


@pytest.mark.parametrize(
    ("text", "quotations"),
    [
        ("> one\n>two\nmine", ["> one", ">two"]),
        ("&gt; one\n\nmine", ["&gt; one"]),
        ("mine\n>>> one\ntwo", [">>> one\ntwo"]),
        (
            '[quote="kim, post:1"]one[quote]two[/quote][/quote]mine',
            ['[quote="kim, post:1"]one[quote]two[/quote][/quote]'],
        ),
        ("<blockquote>one\n> two</blockquote>mine", ["<blockquote>one\n> two</blockquote>"]),
        ("<div>&gt; one</div><div>mine</div>", ["&gt; one"]),
        ("[quote=kim:1a2b]one[/quote:1a2b](sigh) mine", ["[quote=kim:1a2b]one[/quote:1a2b]"]),
        (
            "<aside data-x>kim:<blockquote>one</blockquote></aside>",
            ["<aside data-x>kim:<blockquote>one</blockquote></aside>"],
        ),
        ("Try:\n>>> print(1)\nmine", [">>> print(1)"]),
        ("[quote]never closed", []),
        (">!spoiler!< mine\n>:( mine\n>5 came\n3 > 2", []),
        ("```\n> code\n```", []),
    ],
)
def test_block_quotations(text, quotations):
    assert [text[one.start : one.end] for one in Shown(text).markup.quotations] == quotations
