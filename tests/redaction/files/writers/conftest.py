import pytest

from redaction.files import write_table


@pytest.fixture
def export(tmp_path):
    """Write the rows in a format, and return the file's path."""

    def export(format, columns, rows):
        path = tmp_path / f"export.{format}"
        with path.open("wb") as stream:
            write_table(stream, format, columns, iter(rows))
            assert not stream.closed
        return path

    return export
