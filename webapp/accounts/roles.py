from django.db import models


class Role(models.TextChoices):
    ADMIN = "admin"
    MODERATOR = "moderator"
    RESEARCHER = "researcher"
    ANNOTATOR = "annotator"


EVERYONE = frozenset(Role)
BATCH_USERS = frozenset({Role.ADMIN, Role.MODERATOR, Role.RESEARCHER})
ADMINS = frozenset({Role.ADMIN})

DESCRIPTIONS = {
    Role.ADMIN: "Everything, including people and anyone's batches.",
    Role.MODERATOR: "Checks comments, decides on them and exports them.",
    Role.RESEARCHER: "Runs and exports batches, as a moderator does.",
    Role.ANNOTATOR: "Sees no batches and none of their comments.",
}
