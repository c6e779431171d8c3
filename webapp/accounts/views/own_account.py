import time
from datetime import timedelta

from django.contrib import messages
from django.contrib.auth import update_session_auth_hash
from django.contrib.auth.forms import PasswordChangeForm, SetPasswordForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from webapp.accounts.access import SignedInRequest, allow
from webapp.accounts.roles import DESCRIPTIONS, EVERYONE, Role
from webapp.accounts.services import set_password

WAIVER_LIFETIME = timedelta(hours=1)
_WAIVED_AT = "old_password_waived_at"


def waive_old_password(request: HttpRequest) -> None:
    """Whoever comes in by link has no password, or may have forgotten it."""
    request.session[_WAIVED_AT] = time.time()


@allow(EVERYONE)
@require_http_methods(["GET", "POST"])
def account(request: SignedInRequest) -> HttpResponse:
    is_waived = time.time() - request.session.get(_WAIVED_AT, 0) < WAIVER_LIFETIME.total_seconds()
    form_class = PasswordChangeForm if request.user.has_usable_password() and not is_waived else SetPasswordForm
    form = form_class(request.user, request.POST or None)
    if form.is_valid():
        set_password(request.user, form.cleaned_data["new_password1"])
        request.session.pop(_WAIVED_AT, None)
        update_session_auth_hash(request, request.user)
        messages.success(request, "Your password is set, and you are signed out everywhere else.")
        return redirect("account")
    return render(request, "accounts/account.html", {"form": form, "duties": DESCRIPTIONS[Role(request.user.role)]})
