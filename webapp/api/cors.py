"""Letting the pages of a forum that has a publishable key call a view from the browser."""

from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.utils.cache import patch_vary_headers
from ninja.errors import HttpError

from webapp.accounts.access import View
from webapp.api.models import ApiKey

PREFLIGHT_HEADERS = {
    "Access-Control-Allow-Methods": "POST",
    "Access-Control-Allow-Headers": "Authorization, Content-Type",
    "Access-Control-Max-Age": "7200",
}


def for_forum_pages(view: View) -> View:
    @wraps(view)
    def shared(request: HttpRequest, **arguments: Any) -> HttpResponseBase:
        origin = request.headers.get("Origin", "")
        # A preflight carries no key, so this goes by any key. The call itself is held to its own key's origin.
        is_forum = bool(origin) and origin.isprintable() and _has_key(origin)
        response: HttpResponseBase
        if request.method == "OPTIONS" and "Access-Control-Request-Method" in request.headers:
            if not is_forum:
                raise HttpError(403, "No publishable key is bound to this origin.")
            response = HttpResponse(status=204, headers=PREFLIGHT_HEADERS)
        else:
            response = view(request, **arguments)
        if is_forum:
            response["Access-Control-Allow-Origin"] = origin
            response["Access-Control-Expose-Headers"] = "Retry-After, Rephrain-Made-With"
        patch_vary_headers(response, ["Origin"])
        return response

    return shared


def _has_key(origin: str) -> bool:
    return ApiKey.objects.filter(origin=origin, revoked_at=None).exists()
