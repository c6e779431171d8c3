"""BLEU with the source as the only reference: Tran et al.'s BL."""

from collections.abc import Sequence

from redaction.metrics.base import Pair
from redaction.metrics.bleu import Bleu
from redaction.metrics.sums import Statistics


class BleuSelf(Bleu):
    title = "BLEU-self"
    explanation = "How many of the comment's runs of one to four words survive, from 0 to 100. A plain copy gets 100."
    needs_references = False

    def statistics(self, pairs: Sequence[Pair]) -> list[Statistics]:
        return [self._counts(pair.output, [pair.source]) for pair in pairs]
