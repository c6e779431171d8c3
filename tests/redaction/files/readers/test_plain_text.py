import pytest


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_each_line_that_is_not_blank_is_a_comment_as_typed(read, ending):
    assert read("a.txt", ending.join(["text", "", ' "one", two ', " \t"])) == ["text", ' "one", two ']


def test_only_line_endings_separate_comments(read):
    assert read("a.txt", "one\u2028two\x0cthree\n") == ["one\u2028two\x0cthree"]
