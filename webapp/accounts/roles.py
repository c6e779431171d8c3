from django.db import models


class Role(models.TextChoices):
    ADMIN = "admin"
    MODERATOR = "moderator"
    RESEARCHER = "researcher"
    ANNOTATOR = "annotator"


EVERYONE = frozenset(Role)
BATCH_USERS = frozenset({Role.ADMIN, Role.MODERATOR, Role.RESEARCHER})
EVALUATORS = frozenset({Role.ADMIN, Role.RESEARCHER})
# Researchers see the rules, which explain their batches' results, but the community's moderators set them.
RULE_MAKERS = frozenset({Role.ADMIN, Role.MODERATOR})
ADMINS = frozenset({Role.ADMIN})

DESCRIPTIONS = {
    Role.ADMIN: "Everything, including the settings and anyone's batches.",
    Role.MODERATOR: "Checks comments, decides on them, exports them and sets the rules.",
    Role.RESEARCHER: "Checks and decides on comments, and runs evaluations and studies. Can't change the rules.",
    Role.ANNOTATOR: "Rates rewrites in the studies they are added to, and sees no batches.",
}
