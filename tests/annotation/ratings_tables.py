"""Ratings tables for tests, and their figures."""

import csv
import io
from pathlib import Path
from tempfile import TemporaryDirectory

from annotation.reports.summary import as_dict
from annotation.statistics.figures import compute_figures
from annotation.tables.ratings import read_ratings
from redaction.files import open_table


def rated(item, system, content, grammar, output=None, civility=None, **more):
    """A row for each judge. Scores come as a string of digits, one for each judge."""
    entry = {"item": item, "system": system, "source": f"Source {item}", "output": output or f"By {system}"}
    return [
        entry
        | {"judge": f"judge{index}", "content": content[index], "grammar": grammar[index]}
        | ({"civility": civility[index]} if civility else {})
        | more
        for index in range(len(content))
    ]


def declined(item, system):
    return [{"item": item, "system": system, "source": f"Source {item}", "declined": "yes"}]


def as_csv(*groups):
    rows = [row for group in groups for row in group]
    text = io.StringIO()
    writer = csv.DictWriter(text, list({name: None for row in rows for name in row}), lineterminator="\n")
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue()


def figures_of(content, name="ratings.csv", **options):
    with TemporaryDirectory() as folder:
        path = Path(folder, name)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return compute_figures(read_ratings(open_table(path), **options))


def summary_of(*groups):
    return as_dict(figures_of(as_csv(*groups)))
