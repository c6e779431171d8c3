"""Rewriting offending sentences: propose, restore, gate and rank."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

from redaction.detection.analysis import Analysis, Sentence
from redaction.detection.detector import Detector
from redaction.metrics.change import Change
from redaction.metrics.scorer import Scorer
from redaction.results import Scores
from redaction.systems.auto.deletion import delete_offence
from redaction.systems.auto.generation import Generator
from redaction.systems.gate import faults_of_scores, first_fault
from redaction.systems.restore import restore
from redaction.text.edits import with_articles
from redaction.text.tokens import is_word

# The wider search runs only for the sentences that the narrow one fails.
_BEAMS = (4, 10)
# Doubt is how many nats less likely the rewriter finds a draft than its favourite. Past the first, it is guessing.
_MOST_DOUBT = 2.5
_DOUBT_OF_DELETION = 2.0
_DISCOUNT_A_NAT = 0.15
# When even its favourite is this unlikely, the rewriter hasn't understood. Each further offence allows a nat more.
_LEAST_LIKELIHOOD = -3.3


@dataclass(frozen=True)
class Wording:
    """A civil text to stand in a sentence's place. An empty one drops the sentence."""

    text: str
    scores: Scores


@dataclass(frozen=True)
class _Draft:
    sentence: int
    text: str
    doubt: float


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
                wordings[index] = found
        return wordings

    def drop(self, sentences: Sequence[Sentence]) -> dict[str, list[Wording]]:
        """The empty wording for each sentence, by its text, scored like any other."""
        changes = {sentence.text: Change(sentence.plain, sentence.offending, ()) for sentence in sentences}
        scored = self._scorer.score_changes(list(changes.values()), [0.0] * len(changes))
        return {text: [Wording("", scores)] for text, scores in zip(changes, scored, strict=True)}

    def _attempt(self, sentences: Sequence[Sentence], beam: int) -> list[list[Wording]]:
        drafts = self._drafts(sentences, beam)
        passed = [
            (draft, analysis)
            for draft, analysis in zip(drafts, self._detector.analyse([draft.text for draft in drafts]), strict=True)
            if first_fault(sentences[draft.sentence], analysis) is None
        ]
        changes = [_change(sentences[draft.sentence], analysis) for draft, analysis in passed]
        scored = self._scorer.score_changes(changes, [analysis.score for _, analysis in passed])
        wordings = [_discounted(draft, scores) for (draft, _), scores in zip(passed, scored, strict=True)]
        # Of wordings that differ only in punctuation, the best is enough.
        distinct: list[dict[tuple[str, ...], Wording]] = [{} for _ in sentences]
        for (draft, analysis), wording in sorted(
            zip(passed, wordings, strict=True), key=lambda x: -x[1].scores.overall
        ):
            if not faults_of_scores(wording.scores):
                distinct[draft.sentence].setdefault(tuple(filter(is_word, analysis.plain)), wording)
        return [list(found.values()) for found in distinct]

    def _drafts(self, sentences: Sequence[Sentence], beam: int) -> list[_Draft]:
        drafts = []
        for index, proposals in enumerate(self._generator.propose(sentences, beam)):
            sentence = sentences[index]
            favourite = max((likelihood for edits, likelihood in proposals if edits), default=0.0)
            is_lost = favourite < _LEAST_LIKELIHOOD - (len(sentence.verdict.findings) - 1)
            doubted = [] if is_lost else [(edits, favourite - likelihood) for edits, likelihood in proposals]
            doubted.append((delete_offence(sentence) or [], _DOUBT_OF_DELETION))
            texts: dict[str, float] = {}
            for edits, doubt in sorted(doubted, key=lambda proposal: proposal[1]):
                if edits and doubt <= _MOST_DOUBT:
                    texts.setdefault(restore(sentence, with_articles(sentence.plain, edits)), doubt)
            drafts += [_Draft(index, text, doubt) for text, doubt in texts.items()]
        return drafts


def _change(source: Sentence, rewrite: Analysis) -> Change:
    return Change(source.plain, source.offending, rewrite.plain)


def _discounted(draft: _Draft, scores: Scores) -> Wording:
    """The three scores alone favour whatever stays closest to the source, as in "nobody gives a thing"."""
    overall = scores.overall * math.exp(-_DISCOUNT_A_NAT * draft.doubt)
    return Wording(draft.text, replace(scores, overall=round(overall, 3)))
