"""The three scores that every rewrite carries, and their product."""

from collections.abc import Iterable, Sequence
from dataclasses import astuple

from redaction.detection.analysis import Analysis
from redaction.metrics.change import Change, changes_between
from redaction.metrics.fluency import Fluency
from redaction.metrics.meaning import Meaning
from redaction.results import Scores


class Scorer:
    def __init__(self, meaning: Meaning, fluency: Fluency) -> None:
        self._meaning = meaning
        self._fluency = fluency

    def score_changes(self, changes: Sequence[Change], offence_left: Sequence[float]) -> list[Scores]:
        """`offence_left` is the detector's score for each change's rewrite."""
        meanings, fluencies = self._meaning.score(changes), self._fluency.score(changes)
        return [
            _scores(1 - offence, meaning, fluency)
            for offence, meaning, fluency in zip(offence_left, meanings, fluencies, strict=True)
        ]

    def score_comment(self, source: Analysis, rewrite: Analysis) -> Scores:
        changes = changes_between(source, rewrite)
        return weakest([_scores(1 - rewrite.score, 1.0, 1.0), *self.score_changes(changes, [0.0] * len(changes))])


def weakest(parts: Iterable[Scores]) -> Scores:
    """A comment's scores from its sentences': one bad sentence spoils it, however many are good."""
    civility, meaning, fluency, overall = map(min, zip(*map(astuple, parts), strict=True))
    return Scores(civility, meaning, fluency, min(overall, _scores(civility, meaning, fluency).overall))


def _scores(civility: float, meaning: float, fluency: float) -> Scores:
    civility, meaning, fluency = round(civility, 3), round(meaning, 3), round(fluency, 3)
    return Scores(civility, meaning, fluency, round(civility * meaning * fluency, 3))
