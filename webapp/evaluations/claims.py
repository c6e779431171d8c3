"""Who works on which step. Every change is one conditional UPDATE, timed by the database's clock."""

from typing import Any
from uuid import uuid4

from django.conf import settings
from django.db.models import F, Q, QuerySet
from django.db.models.functions import Now

from webapp.evaluations.models import Evaluation, State, Step
from webapp.evaluations.selectors import steps_left


def claim_next() -> Step | None:
    """Leases a step of the evaluation that has waited longest, so that they take turns."""
    for evaluation in Evaluation.objects.filter(state=State.RUNNING).order_by("served_at", "pk"):
        if step := _claim(evaluation):
            Evaluation.objects.filter(pk=evaluation.pk).update(served_at=Now())
            return step
    return None


def _claim(evaluation: Evaluation) -> Step | None:
    left = steps_left(evaluation)
    if (stage := left.values_list("stage", flat=True).first()) is None:
        return None
    free, lease = left.filter(Q(leased_until=None) | Q(leased_until__lt=Now()), stage=stage), uuid4()
    while step_id := free.values_list("pk", flat=True).first():
        if free.filter(pk=step_id).update(lease=lease, leased_until=Now() + settings.LEASE, attempts=F("attempts") + 1):
            return Step.objects.select_related("evaluation").filter(pk=step_id, lease=lease).first()
    return None


def renew(step: Step) -> None:
    _held(step).update(leased_until=Now() + settings.LEASE)


def release(step: Step) -> bool:
    return bool(_held(step).update(lease=None, leased_until=None))


def finish(step: Step, **fields: Any) -> bool:
    """False if the step was deleted or taken over meanwhile. Its result must then be dropped."""
    return bool(_held(step).update(is_done=True, lease=None, leased_until=None, **fields))


def _held(step: Step) -> QuerySet[Step]:
    return Step.objects.filter(pk=step.pk, lease=step.lease)
