"""The recipe for `rgs`: an index of the tag sequences of a corpus's clean sentences. It holds none of their words."""

import shutil
from collections.abc import Iterator
from pathlib import Path

from redaction.config import Config
from redaction.labels.restricted import restricted_vocabulary
from redaction.models.store import fingerprint
from redaction.systems.tran import lucene_index
from redaction.systems.tran.embedded_index import write_embedded_index
from redaction.systems.tran.tagger import Tagger, Tags
from redaction.training.corpus import TRAN_WORDS, CorpusSentence, read_corpus, require
from redaction.training.resumable import resumable_map

LEAST_SENTENCES = 100


def clean_sentences(source: Path, column: str | None, config: Config) -> list[CorpusSentence]:
    restricted = restricted_vocabulary(config)
    clean = [sentence for sentence in read_corpus(source, TRAN_WORDS, column) if not restricted.find(sentence.words)]
    require(clean, LEAST_SENTENCES, "clean", source, TRAN_WORDS)
    return clean


def build_index(source: Path, output: Path, config: Config, *, column: str | None = None, lucene: bool = False) -> int:
    """Write the index to `output`, and return how many distinct sequences it holds."""
    sentences = [sentence.typed_words for sentence in clean_sentences(source, column, config)]
    tagged = resumable_map(
        Tagger(config).tag,
        sentences,
        at_once=2000,
        depends_on=fingerprint(config.tagger),
        checkpoints=config.cache / "checkpoints",
        name="Tagging",
    )
    seen: set[Tags] = set()

    def distinct() -> Iterator[Tags]:
        """Lazy, so that a missing Java is found before anything is tagged."""
        for tags in map(tuple, tagged):
            if tags not in seen:
                seen.add(tags)
                yield tags

    output.mkdir(parents=True, exist_ok=True)
    if lucene:
        lucene_index.write_lucene_index(distinct(), output)
    else:
        write_embedded_index(distinct(), output)
        # A Lucene index that was left there would be opened in place of the new one.
        shutil.rmtree(output / lucene_index.FOLDER, ignore_errors=True)
    return len(seen)
