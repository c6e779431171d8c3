"""The admin's page for webhooks and Coral."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST

from webapp.accounts.access import SignedInRequest, allow
from webapp.accounts.roles import ADMINS
from webapp.core.addresses import full_address, is_local
from webapp.moderation.forms import CoralForm, WebhookForm
from webapp.moderation.models import Delivery, DeliveryState, Integrations
from webapp.moderation.webhooks import address, outbox
from webapp.moderation.webhooks.sending import send_test

FAILURES_SHOWN = 20


@allow(ADMINS)
@require_http_methods(["GET", "POST"])
def integrations(request: SignedInRequest) -> HttpResponse:
    current, sent = Integrations.load(), request.POST.get("form")
    webhook = WebhookForm(request.POST if sent == "webhook" else None, initial={"url": current.webhook_url})
    coral = CoralForm(request.POST if sent == "coral" else None, current)
    if webhook.is_valid():
        address.set_address(url := webhook.cleaned_data["url"])
        messages.success(request, "Decisions now go to that address." if url else "Webhooks are off.")
        return redirect("integrations")
    if coral.is_valid():
        coral.save()
        messages.success(request, "The settings for Coral are saved.")
        return redirect("integrations")
    context = {
        "integrations": current,
        "webhook": webhook,
        "coral": coral,
        "coral_address": full_address(request, reverse("coral_phase")),
        "is_local": is_local(request),
        "waiting": Delivery.objects.filter(state=DeliveryState.WAITING).count(),
        "delivered": Delivery.objects.filter(state=DeliveryState.DELIVERED).count(),
        "failures": outbox.failing().select_related("decision").order_by("-pk")[:FAILURES_SHOWN],
        "failure_count": outbox.failing().count(),
    }
    return render(request, "moderation/integrations.html", context, status=400 if request.method == "POST" else 200)


@allow(ADMINS)
@require_POST
def test_webhook(request: SignedInRequest) -> HttpResponse:
    current = Integrations.load()
    if not current.webhook_url:
        messages.error(request, "Save an address first.")
    elif problem := send_test(current):
        messages.error(request, f"The test event was not taken. {problem}")
    else:
        messages.success(request, "The test event was delivered.")
    return redirect("integrations")


@allow(ADMINS)
@require_POST
def replace_webhook_secret(request: SignedInRequest) -> HttpResponse:
    address.replace_secret()
    messages.success(request, "There is a new secret. Give it to the forum, which will refuse webhooks until then.")
    return redirect("integrations")


@allow(ADMINS)
@require_POST
def retry_webhooks(request: SignedInRequest) -> HttpResponse:
    count = outbox.retry(outbox.failing())
    messages.success(request, f"Trying {count:,} again now." if count else "There is nothing to try again.")
    return redirect("integrations")
