from dataclasses import dataclass

from annotation.models import RATED, Judge, Status


@dataclass(frozen=True)
class Progress:
    rated: int
    left: int
    """At most: other judges may get to some of them first."""

    @property
    def total(self) -> int:
        return self.rated + self.left


def progress_of(judge: Judge) -> Progress:
    """Attention checks are not counted."""
    rated = judge.assignments.filter(status__in=RATED).count()
    if judge.is_excluded:
        return Progress(rated, 0)
    dealt_with = judge.assignments.filter(status__in=(*RATED, Status.SKIPPED), output__ratings_missing__gt=0)
    left = judge.study.outputs.filter(ratings_missing__gt=0).count() - dealt_with.count()
    return Progress(rated, max(0, min(left, judge.quota - rated) if judge.quota else left))
