"""Keeping outputs from someone who is rating them. An app with judges declares them in a `blindness` module."""

from collections.abc import Callable, Iterable

from django.utils.module_loading import autodiscover_modules

from redaction.evaluation.matching import as_saved
from webapp.accounts.models import User
from webapp.evaluations.models import Evaluation
from webapp.privacy.copies import ERASED

HIDDEN = "You are a judge in a study of these comments, so their outputs are hidden from you until it closes."

Finder = Callable[[User], Iterable[str]]
"""It gives the comments whose rewrites the user must rate without knowing who wrote them."""

_declared: list[Finder] = []


def declare(finder: Finder) -> None:
    _declared.append(finder)


def judges_any(user: User, comments: Iterable[str]) -> bool:
    """By their text, since a study may be made from an export, or from another run on the same comments."""
    autodiscover_modules("blindness")
    judged = {as_saved(comment) for finder in _declared for comment in finder(user)} - {ERASED}
    return bool(judged) and not judged.isdisjoint(map(as_saved, comments))


def is_hidden_from(user: User, evaluation: Evaluation) -> bool:
    return judges_any(user, evaluation.items.values_list("source", flat=True).iterator())
