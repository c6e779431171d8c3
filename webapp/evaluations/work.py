"""Doing an evaluation's steps. Every worker has a thread for them alone, so no moderator waits behind one."""

import logging
from collections import defaultdict
from dataclasses import asdict, replace
from functools import cache, partial

from django.db import Error, transaction

from redaction.errors import InputError, RephrainError
from redaction.evaluation.bootstrap import Resampling
from redaction.evaluation.scoring import Measurement, measure, summarise
from redaction.metrics.base import Metric
from redaction.metrics.registry import METRICS
from webapp.core.engine import shared_engine
from webapp.evaluations import claims
from webapp.evaluations.lifecycle import store_outputs
from webapp.evaluations.models import Evaluation, Item, Stage, State, Step
from webapp.evaluations.progress import activity
from webapp.evaluations.selectors import as_sources, outputs_for
from webapp.jobs.heartbeat import renewing
from webapp.privacy.copies import ERASED

logger = logging.getLogger(__name__)

MAX_ATTEMPTS = 3


def evaluate_once() -> bool:
    """Does one step. False if none was waiting."""
    if (step := claims.claim_next()) is None:
        return False
    if step.attempts > MAX_ATTEMPTS:
        _fail(step, f"Its worker died {MAX_ATTEMPTS} times at this point, and may be short of memory.")
        return True
    try:
        with renewing(partial(claims.renew, step)):
            _WORK[Stage(step.stage)](step, list(step.evaluation.items.all()[step.start : step.stop]))
    except RephrainError as error:
        _fail(step, str(error))
    except Error:
        # The database is away. The lease runs out, and the step is tried again.
        raise
    except Exception as error:
        # An exception's message may quote a comment, which stays out of logs.
        _fail(step, f"There was an unexpected error ({type(error).__name__}).")
    return True


def _rewrite(step: Step, items: list[Item]) -> None:
    texts = list(shared_engine().outputs([item.source for item in items], step.subject))
    with transaction.atomic():
        if claims.finish(step):
            store_outputs(items, step.subject, texts)


def _measure(step: Step, items: list[Item]) -> None:
    outputs = outputs_for(step.evaluation, items)
    # Asked last, so that no comment or output that was read as a blank is missed.
    erased = step.evaluation.items.filter(source=ERASED, number__range=(items[0].number, items[-1].number))
    deleted = list(erased.values_list("number", flat=True))
    measurement = measure(loaded_metric(step.subject), as_sources(items), outputs)
    claims.finish(step, measurement=asdict(measurement) | {"deleted": deleted})


def _sum_up(step: Step, items: list[Item]) -> None:
    """A comment that any metric found deleted is left out of them all. One that was deleted later keeps its scores."""
    evaluation, parts, deleted = step.evaluation, defaultdict(list), set()
    for done in evaluation.steps.filter(stage=Stage.MEASURE).order_by("start", "pk"):
        deleted.update(done.measurement.pop("deleted", ()))
        parts[done.subject].append(Measurement(**done.measurement))
    if not (places := [place for place, item in enumerate(items) if item.number not in deleted]):
        raise InputError("Every comment was deleted before it was scored. Delete this evaluation, and start another.")
    measurements = {name: Measurement.joined(some).only(places) for name, some in parts.items()}
    scored = as_sources([items[place] for place in places])
    report = summarise(scored, measurements, evaluation.baseline, Resampling(seed=evaluation.seed))
    # A new baseline is tested on the same data, whose texts may have been blanked since.
    signature = evaluation.stored_report.get("signature", report.signature)
    report = replace(report, signature=signature, deleted=len(deleted))
    with transaction.atomic():
        if claims.finish(step):
            Evaluation.objects.filter(pk=evaluation.pk).update(state=State.FINISHED, stored_report=report.to_dict())


_WORK = {Stage.REWRITE: _rewrite, Stage.MEASURE: _measure, Stage.SUM_UP: _sum_up}


@cache
def loaded_metric(name: str) -> Metric:
    return METRICS[name](shared_engine().config)


@transaction.atomic
def _fail(step: Step, cause: str) -> None:
    if claims.release(step):
        problem = f"{activity(step)} failed. {cause}"
        logger.error("Evaluation %s stopped: %s", step.evaluation_id, problem)
        running = Evaluation.objects.filter(pk=step.evaluation_id, state=State.RUNNING)
        running.update(state=State.FAILED, problem=problem)
