"""One change to a study at a time. Each takes milliseconds, and no two judges can then take the same last place."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.db.models import F

from annotation.errors import StudyError
from annotation.models import Judge, Study


@contextmanager
def locked_study(study_id: int) -> Iterator[Study]:
    """The study as it now stands. Raising its revision is what takes the lock, on SQLite and PostgreSQL alike."""
    with transaction.atomic():
        if not Study.objects.filter(pk=study_id).update(revision=F("revision") + 1):
            raise StudyError("This study has been deleted.")
        yield Study.objects.get(pk=study_id)


@contextmanager
def locked_judge(judge: Judge) -> Iterator[Judge]:
    """The judge as they now stand, with their study locked."""
    with locked_study(judge.study_id) as study:
        yield study.judges.select_related("invitation").get(pk=judge.pk)
