"""dos Santos et al.'s classification accuracy."""

from collections.abc import Sequence

from redaction.config import Config
from redaction.labels.classifier import Classifier
from redaction.metrics.base import Aspect, Metric, Pair
from redaction.metrics.sums import Statistics


class ClassifierAccuracy(Metric):
    title = "Acc. (classifier)"
    explanation = "The percentage of comments that got an output which a classifier of offensive language lets through."
    aspect = Aspect.ACCURACY

    def __init__(self, config: Config) -> None:
        self._classifier = Classifier(config.classifier)
        self.signature = self._classifier.signature

    def statistics(self, pairs: Sequence[Pair]) -> list[Statistics]:
        return [(100 * (bool(pair.output) and not self._classifier.flags(pair.output)), 1) for pair in pairs]
