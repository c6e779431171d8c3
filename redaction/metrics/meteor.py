"""METEOR (Lavie and Agarwal, 2007) against the source, with NLTK's weights and greedy alignment: Tran et al.'s MT."""

from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from itertools import pairwise

from redaction.config import Config
from redaction.metrics.base import Aspect, Metric, Pair
from redaction.metrics.sums import Statistics
from redaction.metrics.wordnet import find_wordnet
from redaction.text.tokens import plain_tokens

_ALPHA, _BETA, _GAMMA = 0.9, 3, 0.5

Stage = Callable[[str], Collection[str]]
"""Two words match at a stage if it gives them a key in common."""


class Meteor(Metric):
    title = "METEOR"
    explanation = "How many of the comment's words survive in order, counting other forms and synonyms, from 0 to 100."
    aspect = Aspect.CONTENT

    def __init__(self, config: Config) -> None:
        from nltk.stem.porter import PorterStemmer

        stem = PorterStemmer().stem
        self._stages: list[Stage] = [lambda word: [word], lambda word: [stem(word)]]
        if wordnet := find_wordnet(config):
            self._stages.append(wordnet.senses)
        self.signature = (
            f"against:source|case:lc|tok:rephrain|stem:porter|synonyms:{wordnet.name if wordnet else 'none'}"
            f"|alpha:{_ALPHA}|beta:{_BETA}|gamma:{_GAMMA}|mean:sentences"
        )

    def statistics(self, pairs: Sequence[Pair]) -> list[Statistics]:
        return [(100 * self._sentence(plain_tokens(pair.source), plain_tokens(pair.output)), 1) for pair in pairs]

    def _sentence(self, source: Sequence[str], output: Sequence[str]) -> float:
        matches = sorted(_align(source, output, self._stages).items())
        if not matches:
            return 0.0
        precision, recall = len(matches) / len(output), len(matches) / len(source)
        chunks = 1 + sum(following != (here + 1, there + 1) for (here, there), following in pairwise(matches))
        penalty = _GAMMA * (chunks / len(matches)) ** _BETA
        return (1 - penalty) * precision * recall / (_ALPHA * precision + (1 - _ALPHA) * recall)


def _align(source: Sequence[str], output: Sequence[str], stages: Sequence[Stage]) -> dict[int, int]:
    """The source position of each output position that has one. From the right, each takes the last that is free."""
    matches: dict[int, int] = {}
    free = set(range(len(source)))
    for keys in stages:
        places = defaultdict(list)
        for there in sorted(free):
            for key in keys(source[there]):
                places[key].append(there)
        for here in reversed(range(len(output))):
            if here not in matches and (options := [places[key][-1] for key in keys(output[here]) if places[key]]):
                matches[here] = there = max(options)
                free.remove(there)
                for key in keys(source[there]):
                    places[key].remove(there)
    return matches
