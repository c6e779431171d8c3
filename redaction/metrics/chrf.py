"""Corpus chrF (Popović, 2015) against people's rewrites, by sacreBLEU."""

import math
from collections.abc import Sequence
from functools import cache
from importlib.metadata import version
from typing import Any

from redaction.config import Config
from redaction.metrics.base import Aspect, Metric, Pair
from redaction.metrics.sums import Statistics

_ORDERS = 6


class Chrf(Metric):
    """sacreBLEU offers chrF's statistics only through the private methods that its own significance tests call."""

    title = "chrF"
    explanation = "How far the output's runs of one to six characters match the reference rewrites, from 0 to 100."
    aspect = Aspect.CONTENT
    needs_references = True

    def __init__(self, config: Config) -> None:
        self.signature = f"against:references|case:lc|eff:yes|nc:{_ORDERS}|nw:0|beta:2|sacrebleu:{version('sacrebleu')}"

    def statistics(self, pairs: Sequence[Pair]) -> list[Statistics]:
        return [
            _chrf()._extract_corpus_statistics([pair.output], [[reference] for reference in pair.references])[0]
            if pair.references
            else [0] * (3 * _ORDERS)
            for pair in pairs
        ]

    @classmethod
    def score(cls, totals: Statistics) -> float:
        return float(_chrf()._compute_f_score(totals)) if any(totals) else math.nan


@cache
def _chrf() -> Any:
    from sacrebleu.metrics.chrf import CHRF

    return CHRF(char_order=_ORDERS, lowercase=True)
