from pathlib import Path

from redaction.systems.tran.tagger import Tags

FOLDER = "lucene"


class LuceneIndex:
    def __init__(self, folder: Path) -> None:
        raise NotImplementedError

    def search(self, tags: Tags, count: int) -> list[tuple[Tags, float]]:
        raise NotImplementedError
