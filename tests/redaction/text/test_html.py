import pytest

from redaction.text.html import html_as_text


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        ("<div>One</div><div>Two<br></div>", "One\nTwo"),
        ("You id<b>io</b>t", "You idiot"),
        ('<blockquote>Quoted</blockquote>See <a href="https://example.org/?a&amp;b">this</a>', "> Quoted\nSee this"),
        ("1 &lt; 2 &amp;&nbsp;&lt;b&gt;", "1 < 2 & <b>"),
        ("I <3 it, 2 > 1", "I <3 it, 2 > 1"),
        ("&#" + "9" * 5000, "\ufffd"),
        ("<blockquote>One<br>Two<blockquote>Three</blockquote></blockquote>Mine", "> One\n> Two\n> Three\nMine"),
        ("</blockquote>Mine", "Mine"),
        ("<ul><li>One</li><li>Two</li></ul>", "One\nTwo"),
        ('<a title="1 > 0">One</a><!-- unseen -->', "One"),
        ("\0<b>\ud800</b>", "\0\ud800"),
    ],
    ids=range(11),
)
def test_html_becomes_what_a_reader_sees(markup, text):
    assert html_as_text(markup) == text
