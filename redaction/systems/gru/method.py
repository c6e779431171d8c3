"""`collaborative` and `cross-aligned`: encode a sentence as offensive, and decode it as clean."""

from collections.abc import Sequence
from pathlib import Path

from redaction.systems.base import Toolkit
from redaction.systems.research.method import Attempt
from redaction.systems.research.passage import Passage


class Transfer:
    def __init__(self, folder: Path) -> None:
        from redaction.models.words import load_network
        from redaction.systems.gru.seq2seq import Seq2Seq

        self._network, self._vocabulary = load_network(Seq2Seq, folder)

    def rewrite(self, passages: Sequence[Passage]) -> list[Attempt]:
        outputs = self._network.clean([passage.words for passage in passages], self._vocabulary)
        return [Attempt([passage.as_text(words)]) for passage, words in zip(passages, outputs, strict=True)]


def collaborative(toolkit: Toolkit) -> Transfer:
    return Transfer(toolkit.config.collaborative)


def cross_aligned(toolkit: Toolkit) -> Transfer:
    return Transfer(toolkit.config.cross_aligned)
