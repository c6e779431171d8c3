from __future__ import annotations

import re
from uuid import uuid4

from django.db import models
from django.utils import timezone

from webapp.batches.models import Batch, Comment
from webapp.core.fields import AnyJSONField, AnyTextField

ONLY_ROW = 1
DEFAULT_HELP_TEXT = (
    "It sounds as if things are very hard right now. You don't have to face this alone. "
    "You can find someone to talk to, free and in confidence, at https://findahelpline.com. "
    "If you are in danger now, please call your local emergency number."
)

_WEB_ADDRESS = re.compile(r"https?://[^\s/\\]\S*", re.IGNORECASE)


class Queue(models.Model):
    """The one row that names the batch in which the queue's comments are stored. Writers take turns by locking it."""

    batch = models.OneToOneField(Batch, models.PROTECT, null=True, related_name="queue")
    last_number = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return "The review queue"


class ItemState(models.TextChoices):
    CHECKING = "checking", "Being rewritten"
    WAITING = "waiting", "To review"
    DECIDED = "decided", "Decided"


class Item(models.Model):
    """A comment that a forum sent, with what the forum said about it."""

    id = models.PositiveIntegerField(primary_key=True, help_text="Also its comment's position. It is never reused.")
    # With a cascade, Django would load every comment of any batch in order to delete it.
    comment = models.OneToOneField(Comment, models.DO_NOTHING, related_name="queue_item")
    fingerprint = models.CharField(max_length=64, unique=True)
    source = AnyTextField(help_text="The integration that sent it.")
    forum_id = AnyTextField(blank=True)
    link = AnyTextField(blank=True)
    parent_id = AnyTextField(blank=True)
    parent_text = AnyTextField(blank=True)
    parent_author_id = AnyTextField(blank=True, default="")
    author_id = AnyTextField(blank=True)
    reported = models.BooleanField(default=False, help_text="Whether a reader of the forum reported it.")
    received_at = models.DateTimeField(default=timezone.now, db_index=True)
    state = models.CharField(max_length=20, choices=ItemState, default=ItemState.CHECKING)
    rank = models.BigIntegerField(default=0, help_text="Highest first: its severity, or its latest decision's id.")

    class Meta:
        indexes = (models.Index(fields=["state", "-rank", "id"], name="items_in_order"),)

    def __str__(self) -> str:
        return f"Queue item {self.pk}"

    @property
    def has_web_link(self) -> bool:
        return self.link.isprintable() and bool(_WEB_ADDRESS.fullmatch(self.link))


class Action(models.TextChoices):
    APPROVE = "approve", "Approved"
    REJECT = "reject", "Rejected"
    SUGGEST = "suggest", "Rewrite suggested"
    REOPEN = "reopen", "Reopened"


class DecisionRecord(models.Model):
    """One decision or change of mind. It is never altered."""

    item = models.ForeignKey(Item, models.CASCADE, related_name="decisions")
    action = models.CharField(max_length=20, choices=Action)
    suggestion = AnyTextField(blank=True)
    version = models.PositiveIntegerField(help_text="The version that it gave the comment.")
    moderator = AnyTextField(blank=True, help_text="A name, not a key to the account, so that it outlasts that.")
    api_key = AnyTextField(blank=True, help_text="The name of the key that it was made with, if any.")
    decided_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ("pk",)

    def __str__(self) -> str:
        return f"Decision {self.pk}"


class DeliveryState(models.TextChoices):
    WAITING = "waiting", "Waiting"
    DELIVERED = "delivered", "Delivered"
    FAILED = "failed", "Given up"


class Delivery(models.Model):
    """A webhook to send. Its body is made from the decision each time, so it holds no copy of the comment."""

    event_id = models.UUIDField(default=uuid4)
    decision = models.OneToOneField(DecisionRecord, models.CASCADE, related_name="delivery")
    state = models.CharField(max_length=20, choices=DeliveryState, default=DeliveryState.WAITING)
    attempts = models.PositiveSmallIntegerField(default=0)
    due_at = models.DateTimeField(default=timezone.now, help_text="While it is being sent, the end of the lease.")
    tried_at = models.DateTimeField(null=True)
    problem = models.CharField(max_length=200, blank=True, help_text="Why the last try failed, in words for the user.")

    class Meta:
        indexes = (models.Index(fields=["state", "due_at"], name="deliveries_due"),)

    def __str__(self) -> str:
        return f"Delivery of decision {self.decision_id}"


class CoralFormat(models.TextChoices):
    HTML = "html", "HTML"
    PLAIN_TEXT = "plain_text", "Plain text"


class CoralAnswer(models.TextChoices):
    FLAG = "flag", "Flagged: it is published, and reported to Coral's moderators"
    HOLD = "hold", "Held: it stays hidden until one of Coral's moderators approves it"


class Integrations(models.Model):
    """The one row of what the admin has set."""

    webhook_url = models.CharField(max_length=2000, blank=True)
    webhook_secret = models.CharField(max_length=100, blank=True)
    webhook_is_gone = models.BooleanField(default=False, help_text="It answered 410, so nothing is sent to it.")
    webhook_paused_until = models.DateTimeField(null=True, help_text="What its last Retry-After asked for.")
    coral_secrets = AnyJSONField(default=list)
    coral_format = models.CharField(max_length=20, choices=CoralFormat, default=CoralFormat.HTML)
    coral_answer = models.CharField(max_length=20, choices=CoralAnswer, default=CoralAnswer.FLAG)

    def __str__(self) -> str:
        return "The site's integrations"

    @classmethod
    def load(cls) -> Integrations:
        return cls.objects.get_or_create(pk=ONLY_ROW)[0]

    @property
    def webhook_is_paused(self) -> bool:
        return self.webhook_paused_until is not None and self.webhook_paused_until > timezone.now()


class Policy(models.Model):
    """The one row of what the admin has chosen for comments that no rewrite can help."""

    queues_other_languages = models.BooleanField(default=True)
    help_text = AnyTextField(blank=True, help_text="For an author who is at risk. Empty for the default.")

    def __str__(self) -> str:
        return "The site's policy"

    @classmethod
    def load(cls) -> Policy:
        """Never writes, since checking a comment must not wait for a writer."""
        return cls.objects.filter(pk=ONLY_ROW).first() or cls(pk=ONLY_ROW)

    @property
    def shown_help_text(self) -> str:
        return self.help_text or DEFAULT_HELP_TEXT
