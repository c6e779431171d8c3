"""Public sentences that a model has labelled and rewritten. `examples/README.md` gives the format.

The project holds only the labels and edits. The sentences come from the training data, by their fingerprints.
"""

import hashlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import regex

from redaction.detection.lexicon import covered, shipped_lexicon
from redaction.text.tokens import plain_tokens, spell_out
from redaction.training import corpora, written
from redaction.training.written import Marked, Pair

LIGHT, COURTEOUS = "light", "courteous"
_EDIT = regex.compile(r"\{([^{}|]*)\|?([^{}|]*)\}")


@dataclass(frozen=True)
class Row:
    label: str
    text: str
    edits: tuple[tuple[str, str], ...]
    """Words of the text, with the offence in square brackets, and what takes their place."""

    def marked(self, mended: int = 0) -> Marked:
        """The sentence, with its first `mended` edits made."""
        text, rest = "", self.text
        for index, (old, new) in enumerate(self.edits):
            before, rest = _split(rest, regex.sub(r"[\[\]]", "", old))
            text += before + (f" {new} " if index < mended else old)
        found = written.parse_marks(text + rest)
        # In use the word list marks whole phrases, so it does here too.
        hits = shipped_lexicon().find(found.tokens)
        listed = covered(hit for hit in hits if not found.offending.isdisjoint(range(hit.start, hit.end)))
        return Marked(found.tokens, found.offending | listed)

    def pair(self) -> Pair:
        return Pair(self.marked(), self.marked(len(self.edits)).tokens)


def rows(data: Path) -> Iterator[Row]:
    """Those whose sentence is in the data."""
    sentences = {fingerprint(tokens): tokens for tokens in _sentences(data)}
    for line in written.lines("relabelled"):
        key, label, *_ = line.split()
        if key in sentences:
            yield Row(label, spell_out(sentences[key]), tuple(_EDIT.findall(line)))


def fingerprint(tokens: Sequence[str]) -> str:
    return hashlib.sha256(" ".join(tokens).encode()).hexdigest()[:10]


def _sentences(data: Path) -> Iterator[tuple[str, ...]]:
    yield from (plain_tokens(source) for source, _ in corpora.paradetox(data))
    yield from map(plain_tokens, corpora.declined(data))
    for text in (*(text for text, _ in corpora.toxic_spans(data)), *corpora.goemotions(data)):
        yield from corpora.plain_sentences(text)


def _split(text: str, words: str) -> list[str]:
    """What lies before and after the first whole-word match."""
    return regex.split(rf"(?:(?<![\w'])|(?!\w)){regex.escape(words)}(?:(?![\w'])|(?<!\w))", text, maxsplit=1)
