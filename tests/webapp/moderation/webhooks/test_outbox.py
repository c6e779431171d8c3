import json
from datetime import timedelta

import pytest
from django.utils import timezone

from tests.webapp.factories import scornful
from tests.webapp.moderation.factories import decide, queued, reopen
from tests.webapp.moderation.receiver import answering, example
from webapp.batches.models import Decision
from webapp.moderation.models import Delivery, Integrations
from webapp.moderation.webhooks import outbox
from webapp.moderation.webhooks.signing import new_secret


def deliver_when_due():
    Delivery.objects.update(due_at=timezone.now())
    outbox.deliver_due()


def sent(receiver):
    return [(each.event["data"]["item"]["id"], each.event["data"]["action"]) for each in receiver.received]


def keys_of(data):
    return {name: keys_of(value) for name, value in data.items()} if isinstance(data, dict) else None


def test_a_decision_arrives_once_as_the_manual_shows_it(receiver):
    decide(queued(scornful("A damn \0\ud800 bus."), forum_id="c-1"), Decision.EDITED, "A bus")
    outbox.deliver_due()
    deliver_when_due()
    (received,) = receiver.received
    data = received.event["data"]
    assert keys_of(received.event) == keys_of(json.loads(example("json")))
    assert (received.path, received.headers["webhook-id"]) == ("/hook?site=1", received.event["id"])
    assert (data["action"], data["suggestion"], data["moderator"]) == ("suggest", "A bus", "ada")
    assert (data["item"]["forum_id"], data["item"]["text"]) == ("c-1", "A damn \0\ud800 bus.")
    assert (data["item"]["result"]["probabilities"]["scorn"], len(data["item"]["result"]["scornful"])) == (0.8, 1)


def test_the_manuals_check_takes_only_what_was_signed_lately(receiver, monkeypatch):
    decide(queued())
    outbox.deliver_due()
    (received,), secret = receiver.received, Integrations.load().webhook_secret
    assert received.is_signed_with(secret)
    assert not received.is_signed_with(new_secret())
    assert not received._replace(body=received.body.replace(b"reject", b"approve")).is_signed_with(secret)
    assert not received._replace(headers={}).is_signed_with(secret)
    monkeypatch.setattr("time.time", lambda: int(received.headers["webhook-timestamp"]) + 301)
    assert not received.is_signed_with(secret)


def test_a_failure_is_tried_again_ever_later_with_the_same_body_and_then_given_up(receiver):
    receiver.answer = answering(503)
    decide(queued())
    for pause in outbox.PAUSES:
        started = timezone.now()
        deliver_when_due()
        assert started + pause <= Delivery.objects.get().due_at <= timezone.now() + pause
    outbox.deliver_due()
    assert len(receiver.received) == len(outbox.PAUSES)
    deliver_when_due()
    deliver_when_due()
    assert [each.body for each in receiver.received] == [receiver.received[0].body] * (len(outbox.PAUSES) + 1)
    assert outbox.failing().get().state == "failed"


def test_an_items_decisions_wait_for_each_other_and_hold_up_no_other_item(receiver):
    first, second = queued(forum_id="1"), queued(forum_id="2")
    receiver.answer = answering(500)
    decide(first)
    outbox.deliver_due()
    Delivery.objects.update(due_at=timezone.now() + timedelta(hours=1))
    receiver.answer = answering(200)
    reopen(first)
    decide(first, Decision.KEPT)
    decide(second)
    outbox.deliver_due()
    assert sent(receiver) == [(1, "reject"), (2, "reject")]
    deliver_when_due()
    assert sent(receiver)[2:] == [(1, "reject"), (1, "reopen"), (1, "approve")]


def test_one_that_was_given_up_is_never_sent_after_a_later_one(receiver):
    item = queued()
    decide(item)
    Delivery.objects.update(state="failed", problem="It answered 500.")
    reopen(item)
    outbox.deliver_due()
    assert outbox.retry(outbox.failing()) == 0
    deliver_when_due()
    assert sent(receiver) == [(1, "reopen")]


def test_one_whose_sender_died_is_sent_when_its_lease_ends(receiver, monkeypatch):
    decide(queued())
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr(outbox, "send", lambda *_: 1 / 0)
        outbox.deliver_due()
    outbox.deliver_due()
    assert sent(receiver) == []
    deliver_when_due()
    assert sent(receiver) == [(1, "reject")]
