from io import BytesIO

from markdown_it import MarkdownIt

from redaction.files.writers.markdown import write_markdown

HOSTILE = ["a | b", r"back\|slash", "<script>x</script>", "**bold** _it_ `code` ~~gone~~", "![x](y) &amp; $1$"]
BLOCKS = ["# heading", "1. item", "- item", "> quote"]


def parsed(rows, notes=()):
    stream = BytesIO()
    write_markdown(stream, ["text"], rows, notes=notes)
    tokens = MarkdownIt("commonmark").enable(["table", "strikethrough"]).parse(stream.getvalue().decode())
    return [[(part.type, part.content) for part in token.children] for token in tokens if token.type == "inline"][1:]


def test_a_parser_reads_back_plain_text():
    texts = HOSTILE + BLOCKS
    assert parsed([[text] for text in texts], notes=texts) == [[("text", text)] for text in texts * 2]


def test_a_line_break_stays_in_its_cell():
    assert parsed([["one\r\ntwo"]]) == [[("text", "one"), ("html_inline", "<br>"), ("text", "two")]]
