"""How far an evaluation has come, in numbers and in words."""

from dataclasses import dataclass
from datetime import timedelta

from django.db.models.functions import Now
from django.utils import timezone

from redaction.metrics.registry import METRICS
from webapp.evaluations.models import Evaluation, Stage, State, Step
from webapp.evaluations.selectors import steps_left

STALLED_AFTER = timedelta(seconds=30)


@dataclass(frozen=True)
class Progress:
    done: int
    steps: int
    words: str
    is_stalled: bool


def progress_of(evaluation: Evaluation) -> Progress:
    left, steps = steps_left(evaluation), evaluation.steps.count()
    if (step := left.first()) is None:
        return Progress(steps, steps, "Finished", is_stalled=False)
    count = "" if step.stage == Stage.SUM_UP else f": {step.start:,} of {evaluation.total:,} comments done"
    is_stalled = (
        evaluation.state == State.RUNNING
        and timezone.now() - evaluation.served_at > STALLED_AFTER
        and not left.filter(leased_until__gt=Now()).exists()
    )
    return Progress(steps - left.count(), steps, activity(step) + count, is_stalled)


def activity(step: Step) -> str:
    if step.stage == Stage.REWRITE:
        return f"Rewriting with {step.subject}"
    return f"Measuring {METRICS[step.subject].title}" if step.stage == Stage.MEASURE else "Working out the intervals"
