from django.http import HttpRequest, HttpResponseBase

from webapp.core.proxies import Handler
from webapp.status.urls import monitor_patterns


def answer_monitors(get_response: Handler) -> Handler:
    """Monitors call over plain HTTP, by an address inside the network, so they skip the checks of scheme and host."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        for pattern in monitor_patterns:
            if match := pattern.resolve(request.path_info.removeprefix("/")):
                request.resolver_match = match
                view: Handler = match.func
                return view(request)
        return get_response(request)

    return middleware
