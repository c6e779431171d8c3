"""This process's requests. Every label comes from a fixed set, whatever a visitor sends."""

import time
from http import HTTPMethod

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase
from prometheus_client import Counter, Histogram

from webapp.core.proxies import Handler

BUCKET_SECONDS = (0.01, 0.025, 0.05, 0.1, 0.15, 0.25, 0.5, 1, 3, 10, 30)

_requests = Counter("rephrain_http_requests", "Requests answered.", ["route", "method", "status"])
_seconds = Histogram("rephrain_http_request_duration_seconds", "Time to answer.", ["route"], buckets=BUCKET_SECONDS)


def count_requests(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponseBase:
        start = time.perf_counter()
        response = get_response(request)
        route = _route(request)
        _seconds.labels(route).observe(time.perf_counter() - start)
        method = request.method if request.method in HTTPMethod.__members__ else "other"
        _requests.labels(route, method, response.status_code).inc()
        return response

    return middleware


def _route(request: HttpRequest) -> str:
    if request.resolver_match:
        return str(request.resolver_match.url_name)
    return "static" if request.path.startswith(settings.STATIC_URL) else "other"
