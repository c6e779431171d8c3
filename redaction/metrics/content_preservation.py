"""Fu et al.'s (2018) content preservation: dos Santos et al.'s CP, and Tran et al.'s FuCP."""

from collections.abc import Sequence

import numpy as np

from redaction.config import Config
from redaction.metrics.base import Aspect, Metric, Pair
from redaction.metrics.sums import Statistics
from redaction.metrics.word_vectors import Vector, word_vectors
from redaction.text.tokens import is_word, plain_tokens


class ContentPreservation(Metric):
    title = "Content (Fu)"
    explanation = (
        "How alike the comment's and the output's words are in meaning, up to 1. Even unrelated sentences score high,"
        " so small gaps matter."
    )
    aspect = Aspect.CONTENT
    digits = 3

    def __init__(self, config: Config) -> None:
        self._vectors = word_vectors(config)
        self.signature = f"against:source|case:lc|pool:min+mean+max|{self._vectors.signature}|mean:sentences"

    def statistics(self, pairs: Sequence[Pair]) -> list[Statistics]:
        texts = {text for pair in pairs for text in (pair.source, pair.output)}
        words = {text: list(filter(is_word, plain_tokens(text))) for text in texts}
        known = self._vectors.of({word for some in words.values() for word in some})
        vectors = {text: [known[word] for word in some if word in known] for text, some in words.items()}
        # A source with no known word says nothing about any system.
        return [
            (_cosine(vectors[pair.source], vectors[pair.output]), 1) if vectors[pair.source] else (0, 0)
            for pair in pairs
        ]


def _cosine(source: Sequence[Vector], output: Sequence[Vector]) -> float:
    if not output:
        return 0.0
    one, other = (
        np.concatenate([np.min(side, axis=0), np.mean(side, axis=0), np.max(side, axis=0)], dtype=float)
        for side in (source, output)
    )
    lengths = np.linalg.norm(one) * np.linalg.norm(other)
    return float(one @ other / lengths) if lengths else 0.0
