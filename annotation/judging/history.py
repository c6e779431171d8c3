"""What a judge has been shown, for going back to it."""

from django.db.models import QuerySet

from annotation.judging.serving import has_met_quota
from annotation.models import Assignment, Judge, Status
from annotation.rubric import attention_check


def texts_of(assignment: Assignment) -> tuple[str, str]:
    """The source and the output."""
    if assignment.output is None:
        return attention_check(assignment.expected_score or 0)
    return assignment.output.item.source, assignment.output.text


def answered_or_skipped(judge: Judge) -> QuerySet[Assignment]:
    """The latest first."""
    return judge.assignments.exclude(status=Status.HELD).select_related("output__item").order_by("-position")


def previous_position(judge: Judge, shown: Assignment | None = None) -> int | None:
    """Where Back leads. An unanswered item is always the latest, even if it was first shown long ago."""
    earlier = answered_or_skipped(judge)
    if shown and shown.status != Status.HELD:
        earlier = earlier.filter(position__lt=shown.position)
    return earlier.values_list("position", flat=True).first()


def skipped_and_wanted(judge: Judge) -> QuerySet[Assignment]:
    skipped = judge.assignments.filter(status=Status.SKIPPED, output__ratings_missing__gt=0).order_by("position")
    return skipped.none() if has_met_quota(judge) else skipped
