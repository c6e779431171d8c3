"""ROUGE-L (Lin, 2004) against the source: Tran et al.'s RG."""

import re
from collections.abc import Sequence

from rapidfuzz.distance import LCSseq

from redaction.metrics.base import Aspect, Metric, Pair
from redaction.metrics.sums import Statistics

# The original ROUGE's idea of a word.
_WORD = re.compile("[a-z0-9]+")


class Rouge(Metric):
    title = "ROUGE-L"
    explanation = "How many words the comment and the output share in the same order, from 0 to 100."
    aspect = Aspect.CONTENT
    signature = "against:source|type:L|measure:f1|case:lc|tok:alphanumeric|stem:no|mean:sentences"

    def statistics(self, pairs: Sequence[Pair]) -> list[Statistics]:
        return [(100 * _f_measure(pair.source, pair.output), 1) for pair in pairs]


def _f_measure(source: str, output: str) -> float:
    before, after = _WORD.findall(source.lower()), _WORD.findall(output.lower())
    return 2 * LCSseq.similarity(before, after) / (len(before) + len(after)) if before and after else 0.0
