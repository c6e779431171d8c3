from django.db import models
from django.utils import timezone

from webapp.core.fields import AnyJSONField, AnyTextField
from webapp.privacy.subjects import Basis


class Retention(models.Model):
    """At most one row. With none, comments are kept until someone deletes them."""

    days = models.PositiveSmallIntegerField()

    def __str__(self) -> str:
        return f"{self.days} days"


class Deletion(models.Model):
    """Proof that a request was met. It doesn't say whose comments went."""

    basis = models.CharField(max_length=20, choices=Basis)
    made_by = AnyTextField(help_text="A person, a key or the command line, in words.")
    made_at = models.DateTimeField(default=timezone.now)
    counts = AnyJSONField(help_text="How many went from each place.")

    def __str__(self) -> str:
        return f"Deletion {self.pk}"

    @property
    def total(self) -> int:
        return sum(self.counts.values())
