"""Who may open what. A view is closed to visitors unless it says `login_not_required`."""

from collections.abc import Callable, Collection
from functools import wraps
from typing import Any

from django.contrib.auth.middleware import LoginRequiredMiddleware
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.utils.cache import patch_cache_control

from webapp.accounts.models import User
from webapp.accounts.roles import Role

View = Callable[..., HttpResponseBase]


class SignedInRequest(HttpRequest):
    user: User


def allow(roles: Collection[Role]) -> Callable[[View], View]:
    def decorate(view: View) -> View:
        @wraps(view)
        def guarded(request: SignedInRequest, **arguments: Any) -> HttpResponseBase:
            if request.user.role not in roles:
                raise PermissionDenied(f"The {request.user.role} role doesn't include this page.")
            response = view(request, **arguments)
            # Comments shouldn't stay in a shared browser after signing out.
            patch_cache_control(response, no_store=True)
            return response

        return guarded

    return decorate


def is_from_script(request: HttpRequest) -> bool:
    """Whether the request wants part of a page. The site's own scripts send htmx's header too."""
    return "HX-Request" in request.headers


class SignInRequiredMiddleware(LoginRequiredMiddleware):
    def handle_no_permission(self, request: HttpRequest, view_func: View) -> HttpResponse:  # type: ignore[override]
        # A script would follow the redirect, and put the sign-in page inside the one that is open.
        if is_from_script(request):
            return HttpResponse(status=401)
        return super().handle_no_permission(request, view_func)
