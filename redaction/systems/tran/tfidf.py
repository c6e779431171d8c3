"""What both indexes mean by similar: the cosine of TF-IDF vectors, with the weights of Lucene's classic formula.

The terms are runs of one to three tags. Single tags alone, as Lucene has it by default, would ignore word order.
"""

from collections.abc import Sequence
from typing import Protocol

import numpy as np
from numpy.typing import ArrayLike, NDArray

from redaction.systems.tran.tagger import Tags

LONGEST_RUN = 3
EDGE = "#"


class TagIndex(Protocol):
    def search(self, tags: Tags, count: int) -> list[tuple[Tags, float]]:
        """The most similar sequences and their similarity from 0 to 1, best first."""


def terms(tags: Sequence[str]) -> list[str]:
    edged = (EDGE, *tags, EDGE)
    lengths = range(1, LONGEST_RUN + 1)
    return ["/".join(edged[at : at + length]) for length in lengths for at in range(len(edged) - length + 1)]


def weights(uses: ArrayLike, sequences_with_term: ArrayLike, sequences: int) -> NDArray[np.float64]:
    rarity = 1 + np.log((sequences + 1) / np.add(sequences_with_term, 1))
    return np.asarray(np.sqrt(uses) * rarity)
