from redaction.evaluation.sources import Sources
from webapp.evaluations.lifecycle import Plan, create
from webapp.evaluations.work import evaluate_once

TEXTS = [f"This fucking bus is {minutes} minutes late" for minutes in range(2, 8)]
CIVIL = [text.replace("fucking ", "") for text in TEXTS]
QUICK_METRICS = ["answered", "rouge", "list-accuracy"]


def started(user, to_run=(), metrics=QUICK_METRICS):
    """With no system to run, it needs no model."""
    given = {"same": TEXTS, "mine": [*CIVIL[:-1], None]}
    return create(user, Plan("bus.txt", Sources.of(TEXTS), to_run, given, metrics))


def worked_through(evaluation):
    while evaluate_once():
        pass
    return type(evaluation).objects.get(pk=evaluation.pk)
