"""What a card's script is told, in a batch and in the queue: the card after a change, or a refusal in plain words."""

from collections.abc import Callable

from django.core.exceptions import ObjectDoesNotExist
from django.http import Http404, HttpResponse, JsonResponse
from django.shortcuts import render

from redaction.errors import RephrainError
from webapp.accounts.access import SignedInRequest
from webapp.batches.decisions import StaleCommentError
from webapp.batches.forms import EditForm, VersionForm, first_error
from webapp.batches.models import Comment
from webapp.core.answers import may_reassure
from webapp.rules.engine import site_engine


def changed(form: VersionForm, change: Callable[..., object], card: Callable[[], str]) -> JsonResponse:
    """`change` is called with the form's arguments."""
    if not form.is_valid():
        return JsonResponse({"problem": first_error(form)}, status=400)
    try:
        change(**form.arguments())
    except StaleCommentError as error:
        return JsonResponse({"problem": str(error), "html": card()}, status=409)
    except ObjectDoesNotExist:
        raise Http404 from None
    return JsonResponse({"html": card()})


def rechecked(request: SignedInRequest, comment: Comment) -> HttpResponse:
    """Checks and scores an edit while it is typed. Nothing is stored."""
    form = EditForm(request.POST)
    if not form.is_valid():
        return render(request, "batches/recheck.html", {"problem": first_error(form)})
    engine, edit = site_engine(), form.cleaned_data["text"]
    try:
        check = engine.check(edit)
        # Milder words can make the same threat, so the original counts too.
        is_scored = all(may_reassure(answer) for answer in (check, comment.result) if answer)
        context = {"check": check, "scores": engine.score(comment.text, edit) if is_scored else None}
    except RephrainError as error:
        return render(request, "batches/recheck.html", {"problem": str(error)})
    return render(request, "batches/recheck.html", context)
