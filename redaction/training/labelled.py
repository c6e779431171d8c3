"""The corpus as a table, to read before training on it, or to draw a test set from."""

from collections.abc import Iterator
from pathlib import Path

from redaction.config import Config
from redaction.files import Cell
from redaction.labels.classifier import Classifier
from redaction.labels.restricted import restricted_vocabulary
from redaction.training.corpus import read_corpus, require

COLUMNS = ("text", "restricted", "classified_offensive")


def labelled_rows(
    source: Path, config: Config, lengths: range, *, column: str | None = None, offensive_only: bool = False
) -> Iterator[dict[str, Cell]]:
    """Each sentence with both papers' labels. `offensive_only` keeps those that offend by both."""
    restricted, classifier = restricted_vocabulary(config), Classifier(config.classifier)
    sentences = read_corpus(source, lengths, column)
    require(sentences, 1, "usable", source, lengths)
    labelled = ((one.text, bool(restricted.find(one.words)), classifier.offends(one.words)) for one in sentences)
    return (dict(zip(COLUMNS, row, strict=True)) for row in labelled if all(row[1:]) or not offensive_only)
