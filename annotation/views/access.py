"""Who reaches a study: its owner and admins as researchers, and its own judges as judges."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache

from annotation.models import Study
from annotation.studies.selectors import studies_of
from annotation.views.identity import current_judge
from redaction.errors import RephrainError
from webapp.accounts.access import SignedInRequest, View, allow
from webapp.accounts.roles import EVALUATORS


def for_researcher(view: View) -> View:
    """Hands the view the study. Whatever the study refuses becomes a message on its page."""

    @allow(EVALUATORS)
    @wraps(view)
    def guarded(request: SignedInRequest, study_id: int, **arguments: Any) -> HttpResponseBase:
        study = studies_of(request.user).filter(pk=study_id).first()
        if study is None:
            get_object_or_404(Study, pk=study_id)
            raise PermissionDenied("Only the person who made this study, or an admin, can open it.")
        try:
            return view(request, study, **arguments)
        except RephrainError as error:
            messages.error(request, str(error))
            return redirect(study)

    return guarded


def for_judge(*, consented: bool = True) -> Callable[[View], View]:
    """Hands the view the judge. No address names a judge, so none can reach another's ratings."""

    def decorate(view: View) -> View:
        @login_not_required
        @never_cache
        @wraps(view)
        def guarded(request: HttpRequest, study_id: int, **arguments: Any) -> HttpResponseBase:
            judge = current_judge(request, study_id)
            if judge is None:
                reason = "This browser is not signed in to that study. Open your personal link, or your invitation."
                return refusal(request, reason, 403, study_id=study_id)
            # A form names the judge who was shown it, since another may have taken over the browser in another tab.
            if request.POST.get("judge", str(judge)) != str(judge):
                reason = f"Nothing was changed. That page was for another judge, and this browser is now {judge}'s."
                return refusal(request, reason, 409, study_id=study_id, successor=judge)
            if consented and not judge.consented_at:
                return redirect("consent", study_id)
            return view(request, judge, **arguments)

        return guarded

    return decorate


def refusal(request: HttpRequest, reason: str, status: int, **context: Any) -> HttpResponseBase:
    return render(request, "judging/refused.html", {"reason": reason, **context}, status=status)
