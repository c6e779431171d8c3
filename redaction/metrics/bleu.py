"""Corpus BLEU (Papineni et al., 2002) against people's rewrites, by sacreBLEU."""

import math
from collections.abc import Sequence
from importlib.metadata import version

from redaction.config import Config
from redaction.metrics.base import Aspect, Metric, Pair
from redaction.metrics.sums import Statistics

_ORDERS = 4


class Bleu(Metric):
    title = "BLEU"
    explanation = "How far the output's runs of one to four words match the reference rewrites, from 0 to 100."
    aspect = Aspect.CONTENT
    needs_references = True

    def __init__(self, config: Config) -> None:
        from sacrebleu.metrics.bleu import BLEU

        self._bleu = BLEU(lowercase=True, force=True)
        against = "references" if self.needs_references else "source"
        self.signature = f"against:{against}|case:lc|eff:no|tok:13a|smooth:exp|sacrebleu:{version('sacrebleu')}"

    def statistics(self, pairs: Sequence[Pair]) -> list[Statistics]:
        return [self._counts(pair.output, pair.references) for pair in pairs]

    def _counts(self, output: str, references: Sequence[str]) -> Statistics:
        if not references:
            return [0] * (2 + 2 * _ORDERS)
        found = self._bleu.corpus_score([output], [[reference] for reference in references])
        return [found.sys_len, found.ref_len, *found.counts, *found.totals]

    @classmethod
    def score(cls, totals: Statistics) -> float:
        from sacrebleu.metrics.bleu import BLEU

        length, reference_length, *counts = map(round, totals)
        if not reference_length:
            return math.nan
        return BLEU.compute_bleu(counts[:_ORDERS], counts[_ORDERS:], length, reference_length, "exp").score
