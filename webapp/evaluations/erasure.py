"""Blanking an evaluation's own copies of comments. Their scores stay."""

from collections.abc import Sequence, Set

from django.db import transaction

from webapp.evaluations.models import Item, Output
from webapp.privacy.copies import ERASED, Copies, declare
from webapp.privacy.subjects import comparable


def find_items(texts: Set[str]) -> Copies[int]:
    sources = Item.objects.exclude(source=ERASED).order_by().values_list("pk", "source")
    keys = [key for key, source in sources.iterator() if comparable(source) in texts]
    return Copies("evaluation_items", "Comments in evaluations, whose scores stay", keys, blank_items)


@transaction.atomic
def blank_items(keys: Sequence[int]) -> None:
    items = list(Item.objects.filter(pk__in=keys).select_related("evaluation").defer("evaluation__stored_report"))
    for item in items:
        item.source, item.references = ERASED, [ERASED] * len(item.references)
        item.save(update_fields=["source", "references"])
    # A worker may be rewriting one just now, so the outputs that are still to come are blanked in advance.
    blanks = (Output(item=item, system=system, text=ERASED) for item in items for system in item.evaluation.systems)
    Output.objects.bulk_create(blanks, ignore_conflicts=True)
    Output.objects.filter(item__in=items).exclude(text="").update(text=ERASED)


declare(find_items)
