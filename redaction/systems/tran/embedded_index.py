"""The default index of tag sequences: a compressed list on disk, and a sparse matrix in memory."""

import lzma
from collections import Counter
from collections.abc import Iterable
from itertools import count as numbers
from pathlib import Path

import numpy as np
from scipy.sparse import csc_array, csr_array

from redaction.systems.tran.tagger import Tags
from redaction.systems.tran.tfidf import EDGE, LONGEST_RUN, terms, weights

FILE = "sequences.txt.xz"


def write_embedded_index(sequences: Iterable[Tags], folder: Path) -> None:
    lines = "".join(" ".join(tags) + "\n" for tags in sorted(sequences))
    (folder / FILE).write_bytes(lzma.compress(lines.encode()))


class EmbeddedIndex:
    def __init__(self, folder: Path) -> None:
        with lzma.open(folder / FILE, "rt", encoding="utf-8") as lines:
            self._lines = lines.read().splitlines()
        self._digits = dict(
            zip({EDGE: None, **{tag: None for line in self._lines for tag in line.split()}}, numbers(1))
        )
        self._base = len(self._digits) + 1
        uses = self._count_terms()
        self._sequences_with = np.bincount(uses.indices, minlength=uses.shape[1])
        uses.data = weights(uses.data, self._sequences_with[uses.indices], len(self._lines)).astype(np.float32)
        self._lengths = np.sqrt(uses.power(2).sum(axis=1))
        self._matrix = csc_array(uses)

    def search(self, tags: Tags, count: int) -> list[tuple[Tags, float]]:
        uses = Counter(column for term in terms(tags) if self._sequences_with[column := self._column(term)])
        columns = list(uses)
        query = weights(list(uses.values()), self._sequences_with[columns], len(self._lines)).astype(np.float32)
        similarity = self._matrix[:, columns] @ (query / np.linalg.norm(query)) / self._lengths
        least = np.partition(similarity, -count)[-count] if count < len(similarity) else 0
        best = sorted(np.flatnonzero(similarity >= least), key=lambda row: -similarity[row])[:count]
        return [(tuple(self._lines[row].split()), float(similarity[row])) for row in best]

    def _column(self, term: str) -> int:
        """A run of tags, read as a number. Column 0 is empty, and stands for any run with an unknown tag."""
        digits = [self._digits.get(tag, 0) for tag in term.split("/")]
        return sum(digit * self._base**place for place, digit in enumerate(digits)) if all(digits) else 0

    def _count_terms(self) -> csr_array:
        """What `terms` and `_column` give for every sequence, computed for all at once."""
        edged = (self._digits[tag] for line in self._lines for tag in (EDGE, *line.split(), EDGE))
        digits = np.fromiter(edged, np.int32)
        rows = np.repeat(np.arange(len(self._lines), dtype=np.int32), [line.count(" ") + 3 for line in self._lines])
        uses = csr_array((len(self._lines), self._base**LONGEST_RUN), dtype=np.float32)
        columns = np.zeros_like(digits)
        for place in range(LONGEST_RUN):
            starts = len(digits) - place
            columns = columns[:starts] + digits[place:] * self._base**place
            whole = rows[:starts] == rows[place:]
            ones = np.ones(whole.sum(), np.float32)
            uses += csr_array((ones, (rows[:starts][whole], columns[whole])), shape=uses.shape)
        return uses
