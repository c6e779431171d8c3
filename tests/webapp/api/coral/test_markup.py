import pytest

from webapp.api.coral.markup import text_of


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        ("<div>One</div><div>Two<br></div>", "One\nTwo"),
        ("You id<b>io</b>t", "You idiot"),
        ('<blockquote>Quoted</blockquote>See <a href="https://example.org/?a&amp;b">this</a>', "Quoted\nSee this"),
        ("1 &lt; 2 &amp;&nbsp;&lt;b&gt;", "1 < 2 & <b>"),
        ("I <3 it, 2 > 1", "I <3 it, 2 > 1"),
        ("&#" + "9" * 5000, "\ufffd"),
    ],
    ids=range(6),
)
def test_html_becomes_what_a_reader_sees(markup, text):
    assert text_of(markup) == text
