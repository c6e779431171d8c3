"""Meaning: how much of what the author said, apart from the offence, a rewrite still says."""

from collections.abc import Sequence

import numpy as np

from redaction.config import Config
from redaction.metrics.change import Change
from redaction.models.encoder import Encoder
from redaction.models.store import converted_model
from redaction.text import grammar

_MAX_PIECES = 256


class Meaning:
    """The mean of two views: the share of the author's own words kept, and the cosine of sentence embeddings."""

    def __init__(self, config: Config) -> None:
        self._encoder = Encoder(converted_model(config.meaning_model, config), config, _MAX_PIECES)

    def score(self, changes: Sequence[Change]) -> list[float]:
        passages = list(dict.fromkeys(side for change in changes for side in (change.source, change.rewrite)))
        means = (states.mean(axis=0) for _, states in self._encoder.encode(passages))
        vectors = {passage: mean / np.linalg.norm(mean) for passage, mean in zip(passages, means, strict=True)}
        scores = []
        for change in changes:
            kept = _share_kept(change)
            # Dropping a sentence leaves nothing to embed: it costs whatever else that sentence said.
            likeness = max(0.0, float(vectors[change.source] @ vectors[change.rewrite])) if change.rewrite else kept
            scores.append(min(1.0, (kept + likeness) / 2))
        return scores


def _share_kept(change: Change) -> float:
    """Smoothed, so that one word doesn't decide a short sentence. Words brought in count against it a little."""
    own = grammar.content_words(token for at, token in enumerate(change.source) if at not in change.offending)
    own -= grammar.IDIOM_WORDS
    written = grammar.content_words(change.rewrite)
    surplus = max(0, len(written - own) - len(change.offending))
    return (len(own & written) + 1) / (len(own) + 1 + surplus / 2)
