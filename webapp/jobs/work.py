"""The one job function, which the embedded threads and the Celery workers both call."""

import logging
from datetime import timedelta

from django.db import Error, transaction
from django.db.models import Exists, OuterRef
from django.db.models.functions import Now

from redaction import Engine
from redaction.errors import ConfigError, ModelError
from redaction.results import Reason, Result
from webapp.batches.lifecycle import delete_abandoned_drafts
from webapp.batches.models import Batch, State
from webapp.core.engine import prepared_engine
from webapp.core.nudges import nudge
from webapp.jobs import claims
from webapp.jobs.heartbeat import kept_alive

logger = logging.getLogger(__name__)

MAX_ATTEMPTS = 3
RETRY_MODELS_AFTER = timedelta(minutes=1)


def work_once(*, small_only: bool = False) -> bool:
    """Gives a few comments their results. False if none were waiting."""
    batch = claims.next_batch(small_only=small_only)
    if batch is None:
        _finish_batches()
        delete_abandoned_drafts()
        return False
    try:
        # The models load before the claim, so that dying while loading them counts against no comment.
        engine = prepared_engine()
        _process(engine, claims.claim(batch))
    except (ModelError, ConfigError) as error:
        logger.error("Batch %s is held up: %s", batch.pk, error)
        Batch.objects.filter(pk=batch.pk).update(problem=str(error), retry_at=Now() + RETRY_MODELS_AFTER)
    _finish_batches()
    nudge(batch.socket_group)
    return True


def _process(engine: Engine, claim: claims.Claim) -> None:
    try:
        with kept_alive(claim):
            _rewrite(engine, claim)
    except (ModelError, ConfigError, Error):
        claims.release(claim, count_attempt=False)
        raise
    except Exception as error:
        # An exception's message may quote a comment, which stays out of logs.
        logger.error("The engine failed (%s). Its comments will be tried one at a time.", type(error).__name__)
        claims.release(claim, count_attempt=True)


def _rewrite(engine: Engine, claim: claims.Claim) -> None:
    for comment in claim.comments:
        if comment.attempts > MAX_ATTEMPTS:
            logger.error("%s has stopped its worker %s times, and is given up.", comment, MAX_ATTEMPTS)
            claims.store(comment, Result.unchecked(comment.text, Reason.FAILED))
    hopeful = [comment for comment in claim.comments if comment.attempts <= MAX_ATTEMPTS]
    results = list(engine.rewrite_many(comment.text for comment in hopeful))
    with transaction.atomic():
        for comment, result in zip(hopeful, results, strict=True):
            claims.store(comment, result)


def _finish_batches() -> None:
    """Looks at them all, since a worker can die between a batch's last result and this step."""
    complete = Batch.objects.filter(
        ~Exists(claims.pending().filter(batch=OuterRef("pk"))), state__in=[State.RUNNING, State.CANCELLED]
    )
    for batch in complete:
        complete.filter(pk=batch.pk).update(state=State.FINISHED, problem="")
        nudge(batch.socket_group)
