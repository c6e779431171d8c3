"""What the API says of itself. It holds nothing private, so anyone may read it."""

from typing import NoReturn

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe
from ninja.errors import HttpError

from webapp.api.access import for_programs
from webapp.api.reference import Reference
from webapp.api.spec import spec
from webapp.core.addresses import full_address


@for_programs
@require_safe
def openapi(request: HttpRequest) -> JsonResponse:
    return JsonResponse(spec())


@login_not_required
@require_safe
def api_docs(request: HttpRequest) -> HttpResponse:
    reference = Reference(spec(), full_address(request, ""))
    return render(request, "api/docs.html", {"routes": reference.routes(), "shapes": reference.shapes()})


@for_programs
def no_such_route(request: HttpRequest) -> NoReturn:
    raise HttpError(404, "There is no such route. They are listed at /api/v1/docs, and none ends in a slash.")
