"""A judge's way in and out."""

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from annotation.errors import StudyError
from annotation.forms.invitations import prolific_details
from annotation.judging import links, membership
from annotation.judging.progress import progress_of
from annotation.models import Invitation, Judge, State
from annotation.views.access import account_of, current_judge, for_judge, forget, refusal, remember
from annotation.views.screens import judges_page, practice_context
from webapp.accounts.access import SignedInRequest, allow
from webapp.accounts.roles import EVERYONE
from webapp.core.addresses import full_address


@allow(EVERYONE)
@require_safe
def my_studies(request: SignedInRequest) -> HttpResponse:
    judges = Judge.objects.filter(user=request.user).exclude(study__state=State.DRAFT)
    parts = [(judge, progress_of(judge)) for judge in judges.select_related("study", "invitation").order_by("-pk")]
    return render(request, "judging/home.html", {"parts": parts})


@login_not_required
@never_cache
@require_http_methods(["GET", "POST"])
def join(request: HttpRequest, token: str) -> HttpResponseBase:
    """Only consent makes a judge, so a chat program's preview of the link takes no place."""
    invitation = links.find_invitation(token)
    if invitation is None:
        return refusal(request, "This link is incomplete, or its study has been deleted. Ask for a new one.", 410)
    prolific = prolific_details(request.GET) if invitation.completion_code else {}
    if prolific is None:
        return refusal(request, "Your Prolific ID did not come with this link. Open the study from Prolific.", 400)
    try:
        judge = _known_judge(request, invitation, prolific)
        if judge is None and not _has_consented(request):
            membership.check_admits(invitation)
            return render(request, "judging/consent.html", {"study": invitation.study, "invitation": invitation})
        return _enter(
            request, judge or membership.join(invitation, None if prolific else account_of(request), prolific)
        )
    except StudyError as error:
        return refusal(request, str(error), 410)


@login_not_required
@never_cache
@require_safe
def resume(request: HttpRequest, token: str) -> HttpResponseBase:
    if judge := links.find_judge(token):
        return _enter(request, judge)
    return refusal(request, "This personal link has expired or been replaced. The researcher can make a new one.", 410)


@for_judge(consented=False)
@require_http_methods(["GET", "POST"])
def consent(request: HttpRequest, judge: Judge) -> HttpResponse:
    if not judge.consented_at and not _has_consented(request):
        return judges_page(request, judge, "consent")
    membership.consent(judge)
    return redirect("rate", judge.study_id)


@for_judge()
@require_safe
def guide(request: HttpRequest, judge: Judge) -> HttpResponse:
    return judges_page(request, judge, "guide")


@for_judge()
@require_safe
def practice(request: HttpRequest, judge: Judge, number: int) -> HttpResponse:
    return judges_page(request, judge, "practice", practice_context(request, judge.study, number))


@for_judge()
@require_POST
def begin(request: HttpRequest, judge: Judge) -> HttpResponse:
    membership.finish_practice(judge)
    return redirect("rate", judge.study_id)


@for_judge()
@require_http_methods(["GET", "POST"])
def stop(request: HttpRequest, judge: Judge) -> HttpResponse:
    link = full_address(request, links.personal_path(judge))
    context = {"link": link, "days": links.PERSONAL_LIFETIME.days, "is_forgotten": request.method == "POST"}
    if request.method == "POST":
        forget(request, judge)
        return render(request, "judging/stop.html", context)
    return judges_page(request, judge, "stop", context)


@for_judge(consented=False)
@require_http_methods(["GET", "POST"])
def withdraw(request: HttpRequest, judge: Judge) -> HttpResponse:
    if request.method == "GET":
        return judges_page(request, judge, "withdraw", {"progress": progress_of(judge)})
    membership.withdraw(judge)
    forget(request, judge)
    return render(request, "judging/withdrawn.html", {"is_from_prolific": bool(judge.prolific_pid)})


def _known_judge(request: HttpRequest, invitation: Invitation, prolific: dict[str, str]) -> Judge | None:
    judge = current_judge(request, invitation.study_id)
    # Two participants may share a browser.
    if judge and (not prolific or judge.prolific_pid == prolific["prolific_pid"]):
        return judge
    return membership.returning_judge(invitation, prolific)


def _has_consented(request: HttpRequest) -> bool:
    return bool(request.POST.get("consent"))


def _enter(request: HttpRequest, judge: Judge) -> HttpResponse:
    remember(request, judge)
    return redirect("rate", judge.study_id)
