"""The one job function, which the embedded threads and the Celery workers both call."""

import logging
import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from datetime import timedelta
from typing import TypeVar

from django.db import Error, transaction
from django.db.models import Exists, OuterRef
from django.db.models.functions import Now

from redaction import Engine
from redaction.errors import ModelError, RephrainError
from redaction.results import Reason, Result
from webapp.batches.comparison import Comparison, compare
from webapp.batches.models import Batch, State
from webapp.core.engine import loading_problems, prepared_engine
from webapp.core.nudges import nudge
from webapp.jobs import claims
from webapp.jobs.heartbeat import kept_alive

logger = logging.getLogger(__name__)

MAX_ATTEMPTS = 3
RETRY_MODELS_AFTER = timedelta(minutes=1)
LOOK_UP_SECONDS = 0.25

Value = TypeVar("Value")


def work_once(*, small_only: bool = False) -> bool:
    """Gives a few comments their results. False if none were waiting."""
    batch = claims.next_batch(small_only=small_only)
    if batch is None:
        _finish_batches()
        return False
    _serve(batch)
    return True


def _serve(batch: Batch) -> None:
    try:
        # The models load before the claim, so that dying while loading them counts against no comment.
        engine = prepared_engine()
        if batch.is_comparison:
            _load_systems(engine, batch)
        _process(engine, batch, claims.claim(batch))
    except RephrainError as error:
        logger.error("Batch %s is held up: %s", batch.pk, error)
        Batch.objects.filter(pk=batch.pk).update(problem=str(error), retry_at=Now() + RETRY_MODELS_AFTER)
    _finish_batches()
    nudge(batch.socket_group)


def _load_systems(engine: Engine, batch: Batch) -> None:
    """A small batch goes without a system that won't load, since it is soon pasted again. A large one waits for it."""
    systems = [name for name in batch.systems if name not in batch.unavailable]
    problems = _while_serving_auto(lambda: loading_problems(engine, systems))
    if not problems:
        return
    if len(problems) == len(systems) or batch.total > claims.SMALL_BATCH_COMMENTS:
        raise ModelError(" ".join(f"The system {name} can't run. {problem}" for name, problem in problems.items()))
    logger.error("Batch %s goes without some of its systems: %s", batch.pk, problems)
    batch.unavailable |= problems
    Batch.objects.filter(pk=batch.pk).update(unavailable=batch.unavailable)


def _while_serving_auto(slow: Callable[[], Value]) -> Value:
    """Runs `slow`, which uses no database, in a thread, so that even a lone worker keeps no moderator waiting."""
    outcome: Future[Value] = Future()

    def run() -> None:
        try:
            outcome.set_result(slow())
        except BaseException as error:
            outcome.set_exception(error)

    # An executor's thread would keep a stopped site alive until its download ends.
    threading.Thread(target=run, name="rephrain-comparison", daemon=True).start()
    pause = LOOK_UP_SECONDS
    while not wait([outcome], pause).done:
        if waiting := claims.next_batch(auto_only=True):
            _serve(waiting)
        pause = 0 if waiting else LOOK_UP_SECONDS
    return outcome.result()


def _process(engine: Engine, batch: Batch, claim: claims.Claim) -> None:
    try:
        with kept_alive(claim):
            _rewrite(engine, batch, claim)
    except (RephrainError, Error):
        claims.release(claim, count_attempt=False)
        raise
    except Exception as error:
        # An exception's message may quote a comment, which stays out of logs.
        logger.error("The engine failed (%s). Its comments will be tried one at a time.", type(error).__name__)
        claims.release(claim, count_attempt=True)


def _rewrite(engine: Engine, batch: Batch, claim: claims.Claim) -> None:
    for comment in claim.comments:
        if comment.attempts > MAX_ATTEMPTS:
            logger.error("%s has stopped its worker %s times, and is given up.", comment, MAX_ATTEMPTS)
            claims.store(comment, Result.unchecked(comment.text, Reason.FAILED))
    hopeful = [comment for comment in claim.comments if comment.attempts <= MAX_ATTEMPTS]
    texts = [comment.text for comment in hopeful]
    if batch.is_comparison:
        results = _while_serving_auto(lambda: compare(engine, texts, batch.systems, batch.unavailable))
    else:
        results = [Comparison(result) for result in engine.rewrite_many(texts)]
    with transaction.atomic():
        for comment, result in zip(hopeful, results, strict=True):
            claims.store_comparison(comment, result)


def _finish_batches() -> None:
    """Looks at them all, since a worker can die between a batch's last result and this step."""
    complete = Batch.objects.filter(
        ~Exists(claims.pending().filter(batch=OuterRef("pk"))), state__in=[State.RUNNING, State.CANCELLED]
    )
    for batch in complete:
        complete.filter(pk=batch.pk).update(state=State.FINISHED, problem="")
        nudge(batch.socket_group)
