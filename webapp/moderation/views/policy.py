"""The admin's page for authors at risk and for other languages."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from webapp.accounts.access import SignedInRequest, allow
from webapp.accounts.roles import ADMINS
from webapp.moderation.forms import PolicyForm
from webapp.moderation.models import Policy


@allow(ADMINS)
@require_http_methods(["GET", "POST"])
def policy(request: SignedInRequest) -> HttpResponse:
    current = Policy.load()
    initial = {"help_text": current.shown_help_text, "queues_other_languages": current.queues_other_languages}
    form = PolicyForm(request.POST if request.method == "POST" else None, initial=initial)
    if form.is_valid():
        form.save()
        messages.success(request, "The settings are saved.")
        return redirect("policy")
    return render(request, "moderation/policy.html", {"form": form}, status=400 if form.is_bound else 200)
