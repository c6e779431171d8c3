"""Real Lucene, in a real Java, against the embedded index."""

import random
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from redaction import ModelError
from redaction.systems.tran import lucene_index
from redaction.systems.tran.embedded_index import EmbeddedIndex, write_embedded_index
from redaction.systems.tran.lucene_index import FOLDER, SHORTLIST, LuceneIndex, java_home, write_lucene_index
from redaction.systems.tran.retrieve import open_index

TAGS = "NOUN VERB PRON DET ADJ ADP ADV AUX PUNCT PROPN AUX+PART NUM".split()


def random_sequences(seed, count):
    rng = random.Random(seed)
    zipf = [1 / rank for rank in range(1, len(TAGS) + 1)]
    return sorted({tuple(rng.choices(TAGS, zipf, k=rng.randint(5, 20))) for _ in range(count)})


SEQUENCES = random_sequences(1, 10 * SHORTLIST)
QUERIES = [(*tags[:2], "[BW]", *tags[2:]) for tags in random_sequences(2, 30)]


@pytest.fixture(scope="module")
def folder(lucene, tmp_path_factory):
    """It holds both indexes of the same sequences."""
    folder = tmp_path_factory.mktemp("indexes")
    write_lucene_index(iter(SEQUENCES), folder)
    write_embedded_index(SEQUENCES, folder)
    return folder


def python(code, *arguments):
    return subprocess.run([sys.executable, "-c", code, *arguments], capture_output=True, text=True)


def test_both_indexes_find_the_same_sequences_with_the_same_similarity(folder):
    lucene, embedded = open_index(folder), EmbeddedIndex(folder)
    assert isinstance(lucene, LuceneIndex)
    shared = 0
    for query in QUERIES:
        found, everything = lucene.search(query, 10), embedded.search(query, len(SEQUENCES))
        similarities = dict(everything)
        assert [score for _, score in found] == pytest.approx([similarities[tags] for tags, _ in found], abs=1e-5)
        assert found[0][0] == everything[0][0]
        shared += len(dict(found).keys() & dict(everything[:10]).keys())
    assert shared >= 0.98 * 10 * len(QUERIES)


def test_a_sequence_is_most_like_itself_from_any_thread(folder):
    index = LuceneIndex(folder)
    with ThreadPoolExecutor(2) as pool:
        found = list(pool.map(lambda tags: index.search(tags, 1)[0], SEQUENCES[:4]))
    assert found == [(tags, pytest.approx(1)) for tags in SEQUENCES[:4]]


def test_writing_again_replaces_the_index_but_only_if_it_gets_to_the_end(folder, tmp_path):
    def interrupted():
        yield ("VERB",)
        raise KeyboardInterrupt

    write_lucene_index([("ADJ",)], tmp_path)
    write_lucene_index([("NOUN",)], tmp_path)
    with pytest.raises(KeyboardInterrupt):
        write_lucene_index(interrupted(), tmp_path)
    assert [tags for tags, _ in LuceneIndex(tmp_path).search(("[BW]",), 10)] == [("NOUN",)]


def test_a_folder_with_no_index_is_named(folder, tmp_path):
    (tmp_path / FOLDER).mkdir()
    with pytest.raises(ModelError, match=f"{tmp_path} could not be loaded"):
        open_index(tmp_path)


def test_java_prints_nothing_among_the_results(folder):
    code = "import sys, pathlib, redaction.systems.tran.retrieve as r; r.open_index(pathlib.Path(sys.argv[1]))"
    done = python(f"{code}.search(('NOUN',), 1)", folder)
    assert (done.returncode, done.stdout) == (0, ""), done.stderr


def test_importing_it_starts_no_java():
    code = "import sys, redaction.systems.tran.lucene_index; print({'pyserini', 'jnius'} & set(sys.modules))"
    assert python(code).stdout == "set()\n"


def test_a_missing_pyserini_says_what_to_install():
    code = "import sys; sys.modules['pyserini'] = None; import redaction.systems.tran.lucene_index as m, pathlib"
    assert "ModelError: A Lucene index needs Pyserini" in python(f"{code}; m.LuceneIndex(pathlib.Path())").stderr


def test_too_old_a_java_says_what_to_install(monkeypatch):
    monkeypatch.setattr(lucene_index, "JAVA_VERSION", 999)
    with pytest.raises(ModelError, match=r"needs Java 999 .* set JAVA_HOME"):
        java_home()
