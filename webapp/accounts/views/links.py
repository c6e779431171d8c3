"""Where one-time links lead."""

from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.forms import SetPasswordForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET, require_http_methods

from webapp.accounts.links import find_link, spend_link
from webapp.accounts.models import Purpose
from webapp.accounts.services import set_password_by_link
from webapp.accounts.views.own_account import waive_old_password

BACKEND = "django.contrib.auth.backends.ModelBackend"


@login_not_required
@never_cache
@require_GET
def sign_in(request: HttpRequest, token: str) -> HttpResponse:
    link = find_link(token, Purpose.SIGN_IN)
    if link and spend_link(link):
        login(request, link.user, BACKEND)
        waive_old_password(request)
        messages.success(request, f"You are signed in as {link.user}. To choose a new password, open Account.")
    return redirect("home") if request.user.is_authenticated else _dead_link(request)


@login_not_required
@never_cache
@require_http_methods(["GET", "POST"])
def set_password(request: HttpRequest, token: str) -> HttpResponse:
    """Opening the link doesn't spend it, so a chat program's preview does no harm."""
    link = find_link(token, Purpose.SET_PASSWORD)
    if link is None:
        return _dead_link(request)
    form = SetPasswordForm(link.user, request.POST or None)
    if not form.is_valid():
        return render(request, "accounts/set_password.html", {"form": form, "person": link.user})
    if not set_password_by_link(link, form.cleaned_data["new_password1"]):
        return _dead_link(request)
    login(request, link.user, BACKEND)
    messages.success(request, f"Your password is set. Your username is {link.user}.")
    return redirect("home")


def _dead_link(request: HttpRequest) -> HttpResponse:
    return render(request, "accounts/dead_link.html", status=410)
