"""Which passages a method rewrites. Each paper has its own test of offence."""

from typing import Protocol

from redaction.config import Config
from redaction.labels.classifier import Classifier
from redaction.labels.restricted import restricted_vocabulary
from redaction.results import Category, Source, Span
from redaction.systems.research.passage import Passage, Words


class Scope(Protocol):
    def spans(self, passage: Passage) -> list[Span]:
        """What offends in the passage. With no spans, it is left alone."""

    def phrases(self, words: Words) -> list[tuple[int, int]]:
        """The ranges that offend only if they stay in one passage."""


class RestrictedWords:
    def __init__(self, config: Config) -> None:
        self._vocabulary = restricted_vocabulary(config)

    def spans(self, passage: Passage) -> list[Span]:
        return [_span(passage, start, end, Source.WORD_LIST) for start, end in passage.restricted(self._vocabulary)]

    def phrases(self, words: Words) -> list[tuple[int, int]]:
        return self._vocabulary.find(words)


class Classified:
    """These methods need no word to point at, so they also take what only the detector finds."""

    def __init__(self, config: Config) -> None:
        self._classifier = Classifier(config.classifier)

    def spans(self, passage: Passage) -> list[Span]:
        offends = passage.sentence.offending or self._classifier.offends(passage.words)
        return [_span(passage, 0, len(passage.words), Source.MODEL)] if offends else []

    def phrases(self, words: Words) -> list[tuple[int, int]]:
        return []


def _span(passage: Passage, start: int, end: int, source: Source) -> Span:
    tokens = passage.sentence.visible
    return Span(tokens[start].start, tokens[end - 1].end, Category.PROFANITY, source)
