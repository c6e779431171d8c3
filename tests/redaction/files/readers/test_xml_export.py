import tracemalloc

import pytest

from redaction.errors import InputError
from redaction.files import open_table

WORDPRESS = """
<?xml version="1.0" encoding="UTF-8"?>
<rss version="2.0" xmlns:wp="http://wordpress.org/export/1.2/"><channel>
  <item><title>Buses</title>
    <wp:comment>
      <wp:comment_id>7</wp:comment_id><wp:comment_author><![CDATA[Zoë]]></wp:comment_author>
      <wp:comment_content><![CDATA[Late <b>again</b>]]></wp:comment_content>
    </wp:comment>
  </item>
  <item><wp:comment>
    <wp:comment_id>8</wp:comment_id><wp:comment_content>A &amp; B</wp:comment_content>
  </wp:comment></item>
</channel></rss>"""
DISQUS = '<disqus xmlns="http://disqus.com" xmlns:dsq="http://disqus.com/disqus-internals">{}</disqus>'


def test_wordpress_comments_are_rows(save):
    table = open_table(save("a.xml", WORDPRESS))
    assert table.text_column == "comment_content"
    assert list(table.rows()) == [
        {"comment_id": "7", "comment_author": "Zoë", "comment_content": "Late <b>again</b>"},
        {"comment_id": "8", "comment_author": None, "comment_content": "A & B"},
    ]
    assert table.reading.left_out == ["the posts and pages themselves"]


def test_disqus_posts_are_rows_and_threads_are_not(save):
    thread = '<thread dsq:id="1"><message>The article</message></thread>'
    post = (
        '<post dsq:id="5"><message>You<br/>fool</message><author><name>Ann</name></author><thread dsq:id="1"/></post>'
    )
    assert list(open_table(save("a.xml", DISQUS.format(thread + post))).rows()) == [
        {"comment_id": "5", "message": "You fool", "author.name": "Ann", "thread.id": "1"}
    ]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (WORDPRESS[:-30], "not valid XML: .*line 1."),
        ("<html><body/></html>", "not an export from WordPress or Disqus"),
        ('<!DOCTYPE disqus [<!ENTITY a "aaaa">]>' + DISQUS.format("<post><message>&a;</message></post>"), "DOCTYPE"),
        ('<?xml version="1.0" encoding="nonsense"?><rss/>', "not valid XML"),
        (DISQUS.format(""), "holds no comments"),
    ],
    ids=["cut off", "other XML", "entities", "encoding", "empty"],
)
def test_what_is_no_safe_whole_export_is_refused(read, content, cause):
    with pytest.raises(InputError, match=cause):
        read("a.xml", content)


def test_an_export_is_not_held_in_memory(save):
    path = save("a.xml", DISQUS.format(f"<post><message>{'Plain words. ' * 400}</message></post>" * 4_000))
    tracemalloc.start()
    try:
        assert open_table(path).row_count == 4_000
        assert tracemalloc.get_traced_memory()[1] < path.stat().st_size / 2
    finally:
        tracemalloc.stop()
