"""`/api/v1`: its routers, and their URL patterns."""

from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern
from ninja import NinjaAPI, Router
from ninja.operation import Operation

from webapp.api.access import for_programs
from webapp.api.errors import error_response, refusal_for
from webapp.api.keys import SecretKey

PREFIX = "api/v1/"


class Api(NinjaAPI):
    def set_default_exception_handlers(self) -> None:
        self.add_exception_handler(Exception, _refuse)

    def get_operation_url_name(self, operation: Operation, router: Router) -> str:
        return f"api_{operation.view_func.__name__}"

    def get_openapi_operation_id(self, operation: Operation) -> str:
        return operation.view_func.__name__


def _refuse(request: HttpRequest, error: Exception | type[Exception]) -> HttpResponse:
    assert isinstance(error, Exception)
    return error_response(refusal_for(error))


api = Api(title="Rephrain", version="1", auth=SecretKey(), openapi_url=None, docs_url=None)


def url_patterns() -> list[URLPattern]:
    """Ninja's patterns, less its page for the root, and opened to programs."""
    patterns, _, _ = api.urls
    return [
        URLPattern(pattern.pattern, for_programs(pattern.callback), name=pattern.name)
        for pattern in patterns
        if isinstance(pattern, URLPattern) and pattern.name != "api-root"
    ]
