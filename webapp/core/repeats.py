"""Knowing a reload, on a page that answers a form with a secret and so can't redirect.

The form holds a `form_id` that is new each time it is shown. A program that sends none is never taken for a reload.
"""

import hashlib
from uuid import uuid4

from django.http import HttpRequest

_DONE = "forms_done"


def new_form_id() -> str:
    return uuid4().hex


def mark_done(request: HttpRequest) -> None:
    if "form_id" in request.POST:
        request.session[_DONE] = [*request.session.get(_DONE, []), _fingerprint(request)]


def is_repeat(request: HttpRequest) -> bool:
    return _fingerprint(request) in request.session.get(_DONE, [])


def _fingerprint(request: HttpRequest) -> str:
    """One page may be used for several things, so its id alone doesn't tell."""
    return hashlib.sha256(ascii([request.path, request.POST.dict()]).encode()).hexdigest()
