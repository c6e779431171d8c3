"""The address that Coral calls."""

import json

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.http import require_POST
from ninja.errors import HttpError

from webapp.api.access import for_programs
from webapp.api.coral.phase import ModerationRequest, moderate
from webapp.api.coral.signature import is_signed
from webapp.moderation.models import Integrations


@for_programs
@require_POST
def coral_phase(request: HttpRequest) -> HttpResponse:
    integrations = Integrations.load()
    if not is_signed(request.body, request.headers.get("X-Coral-Signature", ""), integrations.coral_secrets):
        advice = "X-Coral-Signature matches no secret. Add the phase's signing secret under Settings → Integrations."
        raise HttpError(403, advice)
    try:
        # Pydantic's own reader refuses a lone surrogate, and Coral would then publish the comment unchecked.
        asked = ModerationRequest.model_validate(json.loads(request.body))
    except (ValueError, RecursionError):
        raise HttpError(400, "This is not a moderation request from Coral, with a comment's body.") from None
    answer = moderate(asked, integrations)
    return JsonResponse(answer) if answer else HttpResponse(status=204)
