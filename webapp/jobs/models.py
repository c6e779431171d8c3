from django.db import models


class Kind(models.TextChoices):
    WORKER = "worker", "Worker"
    SWEEPER = "sweeper", "Sweeper"


class Presence(models.Model):
    """A process's word that it is running. The embedded server is both a worker and a sweeper."""

    name = models.CharField(max_length=300, help_text="Its machine and its process id.")
    kind = models.CharField(max_length=20, choices=Kind)
    device = models.CharField(max_length=20, blank=True, help_text="Where a worker runs the models: cpu or cuda.")
    seen_at = models.DateTimeField()

    class Meta:
        constraints = (models.UniqueConstraint(fields=["name", "kind"], name="one_presence_a_process"),)

    def __str__(self) -> str:
        return f"{self.get_kind_display()} {self.name}"
