from django.db import models


class Role(models.TextChoices):
    ADMIN = "admin"
    MODERATOR = "moderator"
    RESEARCHER = "researcher"
    ANNOTATOR = "annotator"


EVERYONE = frozenset(Role)
BATCH_USERS = frozenset({Role.ADMIN, Role.MODERATOR, Role.RESEARCHER})
EVALUATORS = frozenset({Role.ADMIN, Role.RESEARCHER})
ADMINS = frozenset({Role.ADMIN})

DESCRIPTIONS = {
    Role.ADMIN: "Everything, including people and anyone's batches.",
    Role.MODERATOR: "Checks comments, decides on them and exports them.",
    Role.RESEARCHER: "Does what a moderator does, and compares systems in evaluations and studies.",
    Role.ANNOTATOR: "Rates rewrites in the studies they are added to, and sees no batches.",
}
