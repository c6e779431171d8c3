"""Webhooks that wait in the database until the forum has taken them."""

import logging
from datetime import timedelta

from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from webapp.moderation.formats import decision_with_item, timestamp
from webapp.moderation.locking import locked_queue
from webapp.moderation.models import DecisionRecord, Delivery, DeliveryState, Integrations
from webapp.moderation.webhooks.sending import send

logger = logging.getLogger(__name__)

PAUSES = tuple(timedelta(seconds=seconds) for seconds in (5, 30, 120, 600, 1800, 7200, 18_000, 36_000, 86_400))
LEASE = timedelta(minutes=1)
DELIVERIES_A_ROUND = 100


def add(record: DecisionRecord) -> None:
    if Integrations.load().webhook_url:
        Delivery.objects.create(decision=record)


def deliver_due() -> None:
    for _ in range(DELIVERIES_A_ROUND):
        if (delivery := _due().first()) is None:
            return
        integrations = Integrations.load()
        if not integrations.webhook_url:
            return
        _attempt(integrations, delivery)


def failing() -> QuerySet[Delivery]:
    """Those that failed and are still worth sending. One that was given up is not, once a later decision is made."""
    later = DecisionRecord.objects.filter(item=OuterRef("decision__item"), pk__gt=OuterRef("decision"))
    undelivered = Delivery.objects.filter(state__in=[DeliveryState.WAITING, DeliveryState.FAILED]).exclude(problem="")
    return undelivered.exclude(Exists(later), state=DeliveryState.FAILED)


def retry(deliveries: QuerySet[Delivery]) -> int:
    """Starts their tries afresh."""
    with locked_queue():
        return deliveries.update(state=DeliveryState.WAITING, attempts=0, problem="", due_at=timezone.now())


def discard_undelivered() -> None:
    Delivery.objects.exclude(state=DeliveryState.DELIVERED).delete()


def _due() -> QuerySet[Delivery]:
    waiting = Delivery.objects.filter(state=DeliveryState.WAITING)
    earlier = waiting.filter(decision__item=OuterRef("decision__item"), decision__lt=OuterRef("decision"))
    due = waiting.filter(~Exists(earlier), due_at__lte=timezone.now())
    return due.select_related("decision__item__comment").order_by("due_at")


def _attempt(integrations: Integrations, delivery: Delivery) -> None:
    stored, now = Delivery.objects.filter(pk=delivery.pk, state=DeliveryState.WAITING), timezone.now()
    # Whoever moves the time first has the delivery. If they die, it is due again when the lease ends.
    if not stored.filter(due_at=delivery.due_at).update(due_at=now + LEASE, tried_at=now, problem=""):
        return
    record, attempts = delivery.decision, delivery.attempts + 1
    event = {"type": "decision", "timestamp": timestamp(record.decided_at), "data": decision_with_item(record)}
    if not (problem := send(integrations, delivery.event_id, event)):
        stored.update(state=DeliveryState.DELIVERED, attempts=attempts, problem="")
        return
    logger.warning("The webhook for decision %s failed on try %s. %s", record.pk, attempts, problem)
    if attempts > len(PAUSES):
        stored.update(state=DeliveryState.FAILED, attempts=attempts, problem=problem)
    else:
        stored.update(attempts=attempts, problem=problem, due_at=timezone.now() + PAUSES[attempts - 1])
