"""Tran et al.'s transfer accuracy."""

from collections.abc import Sequence

from redaction.config import Config
from redaction.labels.restricted import restricted_vocabulary
from redaction.metrics.base import Aspect, Metric, Pair
from redaction.metrics.sums import Statistics


class ListAccuracy(Metric):
    title = "Acc. (list)"
    explanation = "The percentage of comments that got an output with no word from the restricted list."
    aspect = Aspect.ACCURACY

    def __init__(self, config: Config) -> None:
        self._vocabulary = restricted_vocabulary(config)
        self.signature = self._vocabulary.signature

    def statistics(self, pairs: Sequence[Pair]) -> list[Statistics]:
        return [(100 * (bool(pair.output) and not self._vocabulary.holds(pair.output)), 1) for pair in pairs]
