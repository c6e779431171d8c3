from functools import partial
from typing import NoReturn

from django.http import HttpRequest, JsonResponse
from django.views.decorators.http import require_POST, require_safe
from ninja.errors import HttpError

from webapp.api.access import for_programs
from webapp.api.keys import KeyedRequest, SecretKey
from webapp.api.perspective import messages, methods
from webapp.api.perspective.discovery import VERSION, discovery_document
from webapp.api.perspective.errors import InvalidKeyError, google_error
from webapp.api.perspective.parsing import parse
from webapp.core.addresses import full_address

for_google_clients = partial(for_programs, refuse=google_error)
secret_key = SecretKey()


@for_google_clients
@require_POST
def analyze(request: KeyedRequest) -> JsonResponse:
    _authenticate(request)
    return _reply(methods.analyze(parse(request.body, messages.AnalyzeCommentRequest)))


@for_google_clients
@require_POST
def suggest_score(request: KeyedRequest) -> JsonResponse:
    _authenticate(request)
    return _reply(methods.suggest_score(parse(request.body, messages.SuggestCommentScoreRequest)))


@for_google_clients
@require_safe
def discovery(request: HttpRequest) -> JsonResponse:
    if request.GET.get("version", VERSION) != VERSION:
        raise HttpError(404, f"The only version is {VERSION}.")
    return JsonResponse(discovery_document(full_address(request, "/")))


@for_google_clients
def no_such_method(request: HttpRequest) -> NoReturn:
    raise HttpError(404, f"The methods are /{VERSION}/comments:analyze and /{VERSION}/comments:suggestscore.")


def _authenticate(request: KeyedRequest) -> None:
    token = request.GET.get("key") or request.headers.get("X-Goog-Api-Key")
    if not token and "Authorization" not in request.headers:
        raise HttpError(403, "Method doesn't allow unregistered callers. Add ?key=KEY to the address.")
    key = secret_key.authenticate(request, token) if token else secret_key(request)
    if key is None:
        raise InvalidKeyError
    request.auth = key


def _reply(message: messages.Message) -> JsonResponse:
    return JsonResponse(message.model_dump(by_alias=True, exclude_none=True))
