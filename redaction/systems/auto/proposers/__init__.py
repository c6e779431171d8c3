"""Proposers take analysed comments and return whole wordings. They know nothing of scores."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Protocol

from redaction.detection.analysis import Analysis
from redaction.results import Note, Reason


@dataclass(frozen=True)
class Offer:
    """What one proposer has for one comment."""

    wordings: list[str] = field(default_factory=list)
    reason: Reason | None = None
    """Why it has none. A moderator is told this if no other proposer does better."""
    notes: list[Note] = field(default_factory=list)


class Proposer(Protocol):
    name: str

    def propose(self, comments: Sequence[Analysis]) -> list[Offer]:
        """An offer for each comment, in order. Each one offends, is in English, and holds nothing grave."""
