"""Making a study, and changing it until it opens."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from random import Random
from typing import Any

from django.db import transaction

from annotation.errors import StudyError
from annotation.locking import locked_study
from annotation.models import Entry, Item, Output, Pool, Study
from annotation.pool import PoolItem, as_read, draw_sample
from annotation.rubric import Question
from redaction.config import Config
from redaction.labels.restricted import RestrictedVocabulary, restricted_vocabulary
from webapp.accounts.models import User

ROWS_AN_INSERT = 1000
OWN_VOCABULARY = "study"


@transaction.atomic
def create_study(user: User, origin: str, pool: Sequence[PoolItem], **design: Any) -> Study:
    """`design` holds fields of `Study`, and whatever it leaves out is as in the paper."""
    if not pool:
        raise StudyError(f"There is nothing to rate: {origin} holds no offensive comment.")
    study = Study(created_by=user, origin=origin, pool_size=len(pool), **design)
    _copy_vocabulary(study, restricted_vocabulary(Config.from_env()))
    study.save()
    Pool.objects.create(study=study, items=pool)
    _store_sample(study, pool)
    return study


def redesign(study: Study, words: Sequence[str], **design: Any) -> None:
    """Draws the sample afresh. With no `words`, the restricted vocabulary is the site's again."""
    with _draft(study) as draft:
        for name, value in design.items():
            setattr(draft, name, value)
        if not words:
            _copy_vocabulary(draft, restricted_vocabulary(Config.from_env()))
        elif list(words) != draft.vocabulary.splitlines():
            _copy_vocabulary(draft, RestrictedVocabulary(words, OWN_VOCABULARY))
        draft.items.all().delete()
        _store_sample(draft, [PoolItem(*item) for item in draft.pool.items])


def reword(study: Study, questions: Mapping[str, Question]) -> None:
    with _draft(study) as draft:
        draft.rubric |= questions
        draft.save()


@contextmanager
def _draft(study: Study) -> Iterator[Study]:
    with locked_study(study.pk) as locked:
        if not locked.is_draft:
            raise StudyError("The items, rubric and restricted vocabulary were frozen when the study opened.")
        yield locked


def _copy_vocabulary(study: Study, vocabulary: RestrictedVocabulary) -> None:
    study.vocabulary, study.vocabulary_signature = "\n".join(vocabulary.entries), vocabulary.signature


def _store_sample(study: Study, pool: Sequence[PoolItem]) -> None:
    sample = draw_sample(pool, study.sample_size, study.seed)
    vocabulary = RestrictedVocabulary(study.vocabulary.splitlines(), OWN_VOCABULARY)
    items = [Item(study=study, name=drawn.name, source=drawn.source) for drawn in sample]
    systems: dict[str, int] = {}
    outputs: dict[tuple[str, str], Output] = {}
    entries = []
    for item, drawn in zip(items, sample, strict=True):
        for system, text in drawn.outputs.items():
            key = (drawn.name, as_read(text or ""))
            if text and key not in outputs:
                outputs[key] = Output(study=study, item=item, text=text, restricted=vocabulary.holds(text))
            entries.append(Entry(item=item, system=systems.setdefault(system, len(systems)), output=outputs.get(key)))
    if not outputs:
        raise StudyError("Every system declined every source in the sample, so there is nothing to rate.")
    for output, index in zip(
        outputs.values(), Random(study.seed).sample(range(len(outputs)), len(outputs)), strict=True
    ):
        output.index, output.ratings_missing = index, study.judges_required
    Item.objects.bulk_create(items, ROWS_AN_INSERT)
    Output.objects.bulk_create(outputs.values(), ROWS_AN_INSERT)
    Entry.objects.bulk_create(entries, ROWS_AN_INSERT)
    study.systems, study.sample_size, study.output_count = list(systems), len(sample), len(outputs)
    study.save()
