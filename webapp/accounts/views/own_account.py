from django.contrib import messages
from django.contrib.auth import update_session_auth_hash
from django.contrib.auth.forms import PasswordChangeForm, SetPasswordForm
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from webapp.accounts.access import SignedInRequest, allow
from webapp.accounts.roles import DESCRIPTIONS, EVERYONE, Role


@allow(EVERYONE)
@require_http_methods(["GET", "POST"])
def account(request: SignedInRequest) -> HttpResponse:
    # The local admin arrives by link, and has no old password to give.
    form_class = PasswordChangeForm if request.user.has_usable_password() else SetPasswordForm
    form = form_class(request.user, request.POST or None)
    if form.is_valid():
        update_session_auth_hash(request, form.save())
        messages.success(request, "Your password is set, and you are signed out everywhere else.")
        return redirect("account")
    return render(request, "accounts/account.html", {"form": form, "duties": DESCRIPTIONS[Role(request.user.role)]})
