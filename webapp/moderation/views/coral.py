"""The address that Coral calls."""

import json

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST
from ninja.errors import HttpError

from webapp.api.errors import error_response
from webapp.moderation.coral.phase import ModerationRequest, moderate
from webapp.moderation.coral.signature import is_signed
from webapp.moderation.models import Integrations


@login_not_required
@csrf_exempt
@require_POST
def coral_phase(request: HttpRequest) -> HttpResponse:
    integrations = Integrations.load()
    if not is_signed(request.body, request.headers.get("X-Coral-Signature", ""), integrations.coral_secrets):
        advice = "X-Coral-Signature matches no secret. Add the phase's signing secret under Settings → Integrations."
        return error_response(HttpError(403, advice))
    try:
        # Pydantic's own reader refuses a lone surrogate, and Coral would then publish the comment unchecked.
        asked = ModerationRequest.model_validate(json.loads(request.body))
    except (ValueError, RecursionError):
        return error_response(HttpError(400, "This is not a moderation request from Coral, with a comment's body."))
    answer = moderate(asked, integrations)
    return JsonResponse(answer) if answer else HttpResponse(status=204)
