"""The index for corpora of millions: Lucene, on disk, through Pyserini's bridge to Java.

Pyserini's searcher has no classic TF-IDF, and imports its neural retrievers, so Lucene's classes are called directly.
"""

import os
import re
import shutil
import subprocess
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from threading import RLock
from typing import Any

import numpy as np

from redaction.errors import ModelError
from redaction.systems.tran.tagger import Tags
from redaction.systems.tran.tfidf import terms, weights

FOLDER = "lucene"
JAVA_VERSION = 21
# Lucene divides by a sequence's number of terms, not by its vector's length, so its own order is only close.
SHORTLIST = 300
_TERMS, _TAGS = "terms", "tags"
# The bridge keeps a call's object in the method, which all threads share.
_ONE_CALLER = RLock()


def write_lucene_index(sequences: Iterable[Tags], folder: Path) -> None:
    """An index that is already there stands until the last sequence is written."""
    with _in_java(f"The Lucene index in {folder} could not be written"):
        settings = _lucene("index.IndexWriterConfig")(_lucene("analysis.core.WhitespaceAnalyzer")())
        settings.setSimilarity(_lucene("search.similarities.ClassicSimilarity")())
        settings.setOpenMode(_lucene("index.IndexWriterConfig$OpenMode").CREATE)
        settings.setCommitOnClose(False)
        searched = _lucene("document.TextField")(_TERMS, "", _lucene("document.Field$Store").NO)
        stored = _lucene("document.StoredField")(_TAGS, "")
        document = _lucene("document.Document")()
        document.add(searched)
        document.add(stored)
        with closing(_lucene("index.IndexWriter")(_directory(folder), settings)) as writer:
            for tags in sequences:
                searched.setStringValue(" ".join(terms(tags)))
                stored.setStringValue(" ".join(tags))
                writer.addDocument(document)
            writer.commit()


class LuceneIndex:
    def __init__(self, folder: Path) -> None:
        with _in_java(f"The Lucene index in {folder} could not be loaded"):
            self._reader = _lucene("index.DirectoryReader").open(_directory(folder))
            # The bridge can't tell this class's constructors apart.
            signature = "(Lorg/apache/lucene/index/IndexReader;)V"
            self._searcher = _lucene("search.IndexSearcher")(self._reader, signature=signature)
            self._searcher.setSimilarity(_lucene("search.similarities.ClassicSimilarity")())
            self._size: int = self._reader.numDocs()
        self._sequences_with = cache(lambda term: self._reader.docFreq(_lucene("index.Term")(_TERMS, term)))

    def search(self, tags: Tags, count: int) -> list[tuple[Tags, float]]:
        with _in_java("The Lucene index could not be searched"):
            query = self._unit_vector(tags)
            found = [(other, self._cosine(query, other)) for other in self._shortlist(query, max(count, SHORTLIST))]
        # Ties fall in alphabetical order, as in the embedded index.
        return sorted(found, key=lambda pair: (-round(pair[1], 9), pair[0]))[:count]

    def _shortlist(self, query: dict[str, float], count: int) -> list[Tags]:
        any_term = _lucene("search.BooleanQuery$Builder")()
        for term, weight in query.items():
            # The classic formula weighs only the indexed side of a match. The boost is the query's side.
            match = _lucene("search.TermQuery")(_lucene("index.Term")(_TERMS, term))
            any_term.add(_lucene("search.BoostQuery")(match, weight), _lucene("search.BooleanClause$Occur").SHOULD)
        hits = self._searcher.search(any_term.build(), count).scoreDocs
        stored = self._searcher.storedFields()
        return [tuple(stored.document(number).get(_TAGS).split()) for number in sorted(hit.doc for hit in hits)]

    def _cosine(self, query: dict[str, float], tags: Tags) -> float:
        return sum(weight * query.get(term, 0.0) for term, weight in self._unit_vector(tags).items())

    def _unit_vector(self, tags: Tags) -> dict[str, float]:
        uses = Counter(term for term in terms(tags) if self._sequences_with(term))
        vector = weights(list(uses.values()), [self._sequences_with(term) for term in uses], self._size)
        return dict(zip(uses, (vector / np.linalg.norm(vector)).tolist(), strict=True))


def java_home() -> Path:
    """The first Java that is new enough: JAVA_HOME's, the one from `make lucene`, the PATH's, or the system's."""
    homes = [os.environ.get("JAVA_HOME"), Path(sys.prefix, "java")]
    programs = [*(Path(home, "bin", "java") for home in homes if home), shutil.which("java")]
    for program in filter(None, [*programs, *Path("/usr/lib/jvm").glob("*/bin/java")]):
        with suppress(OSError):
            asked = subprocess.run([program, "-XshowSettings:properties", "-version"], capture_output=True, check=False)
            told = dict(re.findall(r"java\.(home|specification\.version) = ([^\r\n]+)", os.fsdecode(asked.stderr)))
            if float(told.get("specification.version", 0)) >= JAVA_VERSION:
                return Path(told["home"])
    raise ModelError(
        f"A Lucene index needs Java {JAVA_VERSION} or later, and none was found. Install one, such as conda-forge's"
        f" openjdk={JAVA_VERSION}, and set JAVA_HOME to its folder."
    )


def _directory(folder: Path) -> Any:
    return _lucene("store.FSDirectory").open(_bridge().JPaths.get(str(folder / FOLDER)))


@cache
def _lucene(name: str) -> Any:
    return _bridge().autoclass(f"org.apache.lucene.{name}")


@cache
def _bridge() -> Any:
    """Importing it starts Java, which then runs for as long as this process does."""
    if not (find_spec("pyserini") and find_spec("jnius")):
        raise ModelError(
            "A Lucene index needs Pyserini. Run `make lucene`, or: pip install --no-deps pyserini==1.6.0 pyjnius"
        )
    os.environ["JAVA_HOME"] = str(java_home())
    import jnius_config

    if not jnius_config.vm_running:
        # Ctrl-C stays Python's, and Java's own messages keep out of the results on standard output.
        jnius_config.add_options("-Xrs", "-XX:+DisplayVMOutputToStderr", "-Xlog:disable")
        # Newer Javas warn of how Lucene maps its files, unless it is allowed.
        jnius_config.add_options("--enable-native-access=ALL-UNNAMED", "-Dsun.misc.unsafe.memory.access=allow")
    from pyserini import pyclass

    # Lucene would tell every user which processor instructions it has found.
    pyclass.autoclass("java.util.logging.LogManager").getLogManager().reset()
    return pyclass


@contextmanager
def _in_java(failure: str) -> Iterator[None]:
    with _ONE_CALLER:
        _bridge()
        from jnius import JavaException

        try:
            yield
        except JavaException as error:
            raise ModelError(f"{failure}: {error.innermessage or error}") from error
