"""Doing an evaluation's steps. Every worker has a thread for them alone, so no moderator waits behind one."""

import logging
from collections import defaultdict
from dataclasses import asdict
from functools import cache, partial

from django.db import Error, transaction

from redaction.errors import RephrainError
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
    measurement = measure(loaded_metric(step.subject), as_sources(items), outputs_for(step.evaluation, items))
    claims.finish(step, measurement=asdict(measurement))


def _sum_up(step: Step, items: list[Item]) -> None:
    evaluation, parts = step.evaluation, defaultdict(list)
    for done in evaluation.steps.filter(stage=Stage.MEASURE).order_by("start", "pk"):
        parts[done.subject].append(Measurement(**done.measurement))
    measurements = {name: Measurement.joined(some) for name, some in parts.items()}
    report = summarise(as_sources(items), measurements, evaluation.baseline, Resampling(seed=evaluation.seed))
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
