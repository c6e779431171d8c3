from collections.abc import Sequence

from redaction.metrics.base import Aspect, Metric, Pair
from redaction.metrics.sums import Statistics


class Answered(Metric):
    title = "Answered"
    explanation = "The percentage of comments that the system didn't decline. Leaving one unchanged is an answer."
    aspect = Aspect.COVERAGE
    signature = "declined:no-output-or-blank"

    def statistics(self, pairs: Sequence[Pair]) -> list[Statistics]:
        return [(100 * bool(pair.output), 1) for pair in pairs]
