"""The unit that the papers' methods work on: a sentence, or a clause of one that is longer than any they saw."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from redaction.detection.analysis import Analysis, Sentence, Verdict
from redaction.systems.restore import restore
from redaction.text.diff import changed_ranges
from redaction.text.edits import Edit
from redaction.text.sentences import split_clauses
from redaction.text.tokens import visible

# Tran et al.'s twenty words, and their punctuation.
MOST_TOKENS = 28

Words = tuple[str, ...]


@dataclass(frozen=True)
class Passage:
    sentence: Sentence
    """Its verdict holds only the findings that lie in the passage."""

    @property
    def words(self) -> Words:
        """Lower-case tokens with disguises undone, and a stand-in word for each link, mention and piece of code."""
        return self.sentence.plain

    @property
    def typed_words(self) -> Words:
        """`words`, with the author's capitals."""
        typed = map(self.sentence.as_typed, self.sentence.visible)
        return tuple(own if own.lower() == word else word for own, word in zip(typed, self.words, strict=True))

    def as_text(self, words: Sequence[str]) -> str:
        """New words in the author's case and spacing, which the papers' lower-case tokens have lost."""
        edits = [
            Edit(start, end, tuple(words[new:new_end]))
            for start, end, new, new_end in changed_ranges(self.words, words)
        ]
        # Words put in front take over the first word's capital.
        if edits and edits[0].end == 0:
            edits[0] = Edit(0, 1, (*edits[0].tokens, self.words[0]))
        return restore(self.sentence, edits)


def passages(comment: Analysis) -> Iterator[Passage]:
    for sentence in comment.sentences:
        start = 0
        for tokens in split_clauses(sentence.tokens, MOST_TOKENS):
            end = start + len(visible(tokens))
            if end > start:
                yield Passage(Sentence(comment.text, tokens, sentence.language, _part(sentence.verdict, start, end)))
            start = end


def _part(verdict: Verdict, start: int, end: int) -> Verdict:
    findings = (
        replace(finding, start=max(finding.start, start) - start, end=min(finding.end, end) - start)
        for finding in verdict.findings
        if finding.start < end and start < finding.end
    )
    return replace(verdict, findings=tuple(findings))
