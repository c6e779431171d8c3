"""Rewriting offending sentences: propose, restore, gate and rank."""

from collections.abc import Sequence
from dataclasses import dataclass

from redaction.detection.analysis import Sentence
from redaction.detection.detector import Detector
from redaction.metrics.change import Change
from redaction.metrics.scorer import Scorer
from redaction.results import Scores
from redaction.systems.auto.deletion import delete_offence
from redaction.systems.auto.gate import first_fault
from redaction.systems.auto.generation import Generator
from redaction.systems.auto.restore import restore
from redaction.text.edits import with_articles

# The wider search runs only for the sentences that the narrow one fails.
_BEAMS = (4, 12)
# In nats. Far below the best that passed, the rewriter is only guessing.
_LIKELIHOOD_MARGIN = 2.5
_LEAST_FLUENCY = 0.2
_LEAST_MEANING = 0.5


@dataclass(frozen=True)
class Wording:
    """A civil text to stand in a sentence's place. An empty one drops the sentence."""

    text: str
    scores: Scores


@dataclass(frozen=True)
class _Draft:
    sentence: int
    text: str
    likelihood: float | None


class SentenceRewriter:
    def __init__(self, generator: Generator, detector: Detector, scorer: Scorer) -> None:
        self._generator = generator
        self._detector = detector
        self._scorer = scorer

    def rewrite(self, sentences: Sequence[Sentence]) -> list[list[Wording]]:
        """Each sentence's wordings that passed, best first."""
        wordings: list[list[Wording]] = [[] for _ in sentences]
        for beam in _BEAMS:
            waiting = [index for index, found in enumerate(wordings) if not found]
            for index, found in zip(waiting, self._attempt([sentences[at] for at in waiting], beam), strict=True):
                wordings[index] = sorted(found, key=lambda wording: -wording.scores.overall)
        return wordings

    def drop(self, sentence: Sentence) -> Wording:
        return Wording("", self._scorer.score_changes([Change(sentence.plain, sentence.offending, ())], [0.0])[0])

    def _attempt(self, sentences: Sequence[Sentence], beam: int) -> list[list[Wording]]:
        drafts = self._drafts(sentences, beam)
        analyses = self._detector.analyse([draft.text for draft in drafts])
        passed, best = [], {}
        for draft, analysis in zip(drafts, analyses, strict=True):
            if first_fault(sentences[draft.sentence], analysis) is None and (
                draft.likelihood is None
                or draft.likelihood >= best.setdefault(draft.sentence, draft.likelihood) - _LIKELIHOOD_MARGIN
            ):
                passed.append((draft, analysis))
        changes = [
            Change(sentences[draft.sentence].plain, sentences[draft.sentence].offending, analysis.plain)
            for draft, analysis in passed
        ]
        scored = self._scorer.score_changes(changes, [analysis.score for _, analysis in passed])
        wordings: list[list[Wording]] = [[] for _ in sentences]
        for (draft, _), scores in zip(passed, scored, strict=True):
            if scores.fluency >= _LEAST_FLUENCY and scores.meaning >= _LEAST_MEANING:
                wordings[draft.sentence].append(Wording(draft.text, scores))
        return wordings

    def _drafts(self, sentences: Sequence[Sentence], beam: int) -> list[_Draft]:
        """Distinct texts for each sentence: the rewriter's, likeliest first, and then deletion's."""
        drafts: dict[tuple[int, str], _Draft] = {}
        for index, proposals in enumerate(self._generator.propose(sentences, beam)):
            sentence = sentences[index]
            for edits, likelihood in (*proposals, (delete_offence(sentence), None)):
                if edits:
                    text = restore(sentence, with_articles(sentence.plain, edits))
                    drafts.setdefault((index, text), _Draft(index, text, likelihood))
        return list(drafts.values())
