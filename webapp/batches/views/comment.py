"""One comment. A change is answered with its card, and a refusal with plain words."""

from django.http import HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, render
from django.template.loader import render_to_string
from django.views.decorators.http import require_POST, require_safe

from redaction.errors import RephrainError
from redaction.results import Trace
from webapp.accounts.access import SignedInRequest, allow
from webapp.accounts.roles import BATCH_USERS
from webapp.batches import decisions
from webapp.batches.blurring import WordsToBlur
from webapp.batches.forms import DecisionForm, EditForm, VersionForm, first_error
from webapp.batches.listing import listed_batches
from webapp.batches.models import Comment, Working
from webapp.core.engine import site_engine


@allow(BATCH_USERS)
@require_POST
def decide(request: SignedInRequest, batch_id: int, position: int) -> JsonResponse:
    comment = _comment(batch_id, position)
    form = DecisionForm(request.POST, comment)
    if not form.is_valid():
        return JsonResponse({"problem": first_error(form)}, status=400)
    data = form.cleaned_data
    try:
        decisions.decide(
            comment,
            request.user,
            data["decision"],
            seen_version=data["version"],
            text=data["text"],
            system=data["system"],
        )
    except decisions.StaleCommentError as error:
        return JsonResponse({"problem": str(error), "html": _card(comment)}, status=409)
    return JsonResponse({"html": _card(comment)})


@allow(BATCH_USERS)
@require_POST
def undo(request: SignedInRequest, batch_id: int, position: int) -> JsonResponse:
    comment = _comment(batch_id, position)
    form = VersionForm(request.POST)
    if not form.is_valid():
        return JsonResponse({"problem": first_error(form)}, status=400)
    try:
        decisions.undo(comment, seen_version=form.cleaned_data["version"])
    except decisions.StaleCommentError as error:
        return JsonResponse({"problem": str(error), "html": _card(comment)}, status=409)
    return JsonResponse({"html": _card(comment)})


@allow(BATCH_USERS)
@require_POST
def recheck(request: SignedInRequest, batch_id: int, position: int) -> HttpResponse:
    return rechecked(request, _comment(batch_id, position))


def rechecked(request: SignedInRequest, comment: Comment) -> HttpResponse:
    """Checks and scores an edit while it is typed. Nothing is stored."""
    form = EditForm(request.POST)
    if not form.is_valid():
        return render(request, "batches/recheck.html", {"problem": first_error(form)})
    engine, edit = site_engine(), form.cleaned_data["text"]
    try:
        context = {"check": engine.check(edit), "scores": engine.score(comment.text, edit)}
    except RephrainError as error:
        return render(request, "batches/recheck.html", {"problem": str(error)})
    return render(request, "batches/recheck.html", context)


@allow(BATCH_USERS)
@require_safe
def steps(request: SignedInRequest, batch_id: int, position: int) -> HttpResponse:
    """How one system made its output."""
    comment = _comment(batch_id, position)
    system = request.GET.get("system", "")
    working = Working.objects.filter(batch__pk=batch_id, position=position, system=system).first()
    traces = [Trace.from_dict(trace) for trace in working.traces] if working else []
    context = {"comment": comment, "system": system, "traces": traces, "blurred": WordsToBlur(comment)}
    return render(request, "batches/steps.html", context)


def _comment(batch_id: int, position: int) -> Comment:
    return get_object_or_404(Comment, batch__in=listed_batches().filter(pk=batch_id), position=position)


def _card(comment: Comment) -> str:
    return render_to_string("batches/card.html", {"comment": comment})
