"""dos Santos et al.'s fluency: the perplexity of all the outputs together, under a word-level LSTM."""

import math
from collections.abc import Sequence

from redaction.config import Config
from redaction.metrics.base import Aspect, Metric, Pair
from redaction.metrics.sums import Statistics


class LstmPerplexity(Metric):
    title = "PPL (LSTM)"
    explanation = (
        "Perplexity: how surprising a small model of inoffensive comments finds the outputs, word by word."
        " Lower reads more naturally."
    )
    aspect = Aspect.FLUENCY
    pairs_at_once = 128

    def __init__(self, config: Config) -> None:
        from redaction.models.word_lstm import WordLstm

        self._model = WordLstm(config.language_model)
        self.signature = f"{self._model.signature}|case:lc|mean:corpus"

    def statistics(self, pairs: Sequence[Pair]) -> list[Statistics]:
        found = iter(self._model.likelihoods([pair.output for pair in pairs if pair.output]))
        return [tuple(next(found)) if pair.output else (0, 0) for pair in pairs]

    @classmethod
    def score(cls, totals: Statistics) -> float:
        return math.exp(-super().score(totals))
