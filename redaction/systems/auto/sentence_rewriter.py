"""Rewriting offending sentences: propose, restore, gate and rank."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

from redaction.detection.analysis import Analysis, Sentence
from redaction.detection.detector import Detector
from redaction.metrics.change import Change
from redaction.metrics.scorer import Scorer
from redaction.results import Scores
from redaction.systems.auto.drafts import Draft, courteous_drafts, light_drafts
from redaction.systems.auto.generation import Generator
from redaction.systems.auto.variety import gist
from redaction.systems.gate import faults_of_scores, first_fault

_NARROW_BEAM, _WIDE_BEAM = 4, 10
_DISCOUNT_A_NAT = 0.3
# A wording that scores less than this share of the best one would only take up the moderator's time.
_WORTH_SHOWING = 0.35


@dataclass(frozen=True)
class Wording:
    """A civil text to stand in a sentence's place. An empty one drops the sentence."""

    text: str
    scores: Scores


class SentenceRewriter:
    def __init__(self, generator: Generator, detector: Detector, scorer: Scorer) -> None:
        self._generator = generator
        self._detector = detector
        self._scorer = scorer

    def rewrite(self, sentences: Sequence[Sentence]) -> list[list[Wording]]:
        """Each sentence's wordings that passed, best first."""
        # Mere swearing needs only the light edit.
        insults = [sentence for sentence in sentences if sentence.insults]
        drafts = light_drafts(self._generator, sentences, _NARROW_BEAM) + courteous_drafts(self._generator, insults)
        wordings = self._judge(drafts)
        failed = [sentence for sentence in sentences if sentence.text not in wordings]
        wordings |= self._judge(light_drafts(self._generator, failed, _WIDE_BEAM))
        return [_worth_showing(wordings.get(sentence.text, [])) for sentence in sentences]

    def drop(self, sentences: Sequence[Sentence]) -> dict[str, list[Wording]]:
        """The empty wording for each sentence, by its text, scored like any other."""
        changes = {sentence.text: Change(sentence.plain, sentence.offending, ()) for sentence in sentences}
        scored = self._scorer.score_changes(list(changes.values()), [0.0] * len(changes))
        return {text: [Wording("", scores)] for text, scores in zip(changes, scored, strict=True)}

    def _judge(self, drafts: Sequence[Draft]) -> dict[str, list[Wording]]:
        """The wordings of each sentence that has any, by its text."""
        passed = self._distinct_and_sound(drafts)
        changes = [Change(draft.source.plain, draft.source.offending, analysis.plain) for draft, analysis in passed]
        scored = self._scorer.score_changes(changes, [analysis.score for _, analysis in passed])
        wordings: dict[str, list[Wording]] = {}
        for (draft, _), scores in zip(passed, scored, strict=True):
            if not faults_of_scores(scores):
                wordings.setdefault(draft.source.text, []).append(_discounted(draft, scores))
        return wordings

    def _distinct_and_sound(self, drafts: Sequence[Draft]) -> list[tuple[Draft, Analysis]]:
        """Of drafts that say the same, the likeliest that passes the gate. Only these are worth scoring."""
        drafts = sorted(drafts, key=lambda draft: draft.doubt)
        passed: dict[tuple[str, frozenset[str]], tuple[Draft, Analysis]] = {}
        for draft, analysis in zip(drafts, self._detector.analyse([draft.text for draft in drafts]), strict=True):
            key = draft.source.text, gist(draft.source.plain, analysis.plain)
            if key not in passed and first_fault(draft.source, analysis) is None:
                passed[key] = draft, analysis
        return list(passed.values())


def _discounted(draft: Draft, scores: Scores) -> Wording:
    """The three scores alone favour whatever stays closest to the source, as in "nobody gives a thing"."""
    overall = scores.overall * math.exp(-_DISCOUNT_A_NAT * draft.doubt)
    return Wording(draft.text, replace(scores, overall=round(overall, 3)))


def _worth_showing(wordings: list[Wording]) -> list[Wording]:
    ranked = sorted(wordings, key=lambda wording: -wording.scores.overall)
    return [wording for wording in ranked if wording.scores.overall >= _WORTH_SHOWING * ranked[0].scores.overall]
