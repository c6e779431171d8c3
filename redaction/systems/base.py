"""What a rewriting system is given, and what it answers."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Protocol

from redaction.config import Config
from redaction.detection.analysis import Analysis
from redaction.detection.detector import Detector
from redaction.metrics.scorer import Scorer
from redaction.results import Candidate, Note, Reason


@dataclass(frozen=True)
class Toolkit:
    """The parts that systems share. Each loads when it is first called for."""

    config: Config
    detector: Callable[[], Detector]
    scorer: Callable[[], Scorer]


@dataclass(frozen=True)
class Proposal:
    """Candidates, best first, or the reason why there are none."""

    candidates: list[Candidate] = field(default_factory=list)
    reason: Reason | None = None
    notes: list[Note] = field(default_factory=list)


class System(Protocol):
    def rewrite(self, comments: Sequence[Analysis]) -> list[Proposal]:
        """One proposal for each offensive comment, in order."""
        ...
