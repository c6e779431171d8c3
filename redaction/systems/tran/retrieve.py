"""Retrieve: the tag sequences of clean sentences that are most like an offensive one's."""

from collections.abc import Collection
from lzma import LZMAError
from pathlib import Path

from redaction.errors import ModelError
from redaction.systems.tran.lucene_index import FOLDER, LuceneIndex
from redaction.systems.tran.tagger import Tags
from redaction.systems.tran.tfidf import TagIndex

BAD_WORD = "[BW]"
TEMPLATES = 10


def with_bad_words(tags: Tags, restricted: Collection[int]) -> Tags:
    return tuple(BAD_WORD if index in restricted else tag for index, tag in enumerate(tags))


def open_index(folder: Path) -> TagIndex:
    """Whichever kind of index `rephrain train rgs` wrote there."""
    from redaction.systems.tran.embedded_index import EmbeddedIndex

    if (folder / FOLDER).is_dir():
        return LuceneIndex(folder)
    try:
        return EmbeddedIndex(folder)
    except (OSError, EOFError, LZMAError) as error:
        raise ModelError(f"The tag index in {folder} could not be loaded: {error}") from error
