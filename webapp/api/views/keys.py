"""The admin's page of keys."""

from django.contrib import messages
from django.db.models import F
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods

from webapp.accounts.access import SignedInRequest, allow
from webapp.accounts.roles import ADMINS
from webapp.api.forms import KeyForm
from webapp.api.keys import create_key, revoke
from webapp.api.models import ApiKey
from webapp.core import repeats
from webapp.core.addresses import full_address, is_local


@allow(ADMINS)
@require_http_methods(["GET", "POST"])
def api_keys(request: SignedInRequest) -> HttpResponse:
    if repeats.is_repeat(request):
        messages.info(
            request,
            "That key was made already, and nothing has changed. It is shown only once, so if you didn't copy it, "
            "revoke it and make another.",
        )
        return redirect("api_keys")
    form = KeyForm(request.POST or None)
    if form.is_valid():
        key, token = create_key(form.cleaned_data["name"], origin=form.cleaned_data["origin"], created_by=request.user)
        repeats.mark_done(request)
        context = {"key": key, "token": token, "site": full_address(request, ""), "is_local": is_local(request)}
        return render(request, "api/new_key.html", context)
    keys = ApiKey.objects.select_related("created_by").order_by(F("revoked_at").desc(nulls_first=True), "-pk")
    return render(request, "api/keys.html", {"form": form, "form_id": repeats.new_form_id(), "keys": keys})


@allow(ADMINS)
@require_http_methods(["GET", "POST"])
def revoke_api_key(request: SignedInRequest, key_id: int) -> HttpResponse:
    key = get_object_or_404(ApiKey, pk=key_id)
    if request.method == "GET":
        return render(request, "api/revoke_key.html", {"key": key})
    revoke(key)
    messages.success(request, f"The key “{key}” is revoked.")
    return redirect("api_keys")
