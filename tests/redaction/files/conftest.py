import pytest

from redaction.files import open_table


@pytest.fixture
def save(tmp_path):
    """Save text as UTF-8, or bytes as they are, and return the path."""

    def save(name, content):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return save


@pytest.fixture
def read(save):
    """The text of each comment in a file with this content, with None for one that could not be read."""

    def read(name, content, column=None):
        comments = open_table(save(name, content)).comments(column)
        return [None if comment.problem else comment.text for comment in comments]

    return read
