"""The page for a request that failed. Where the database is the cause, it says so."""

import logging
import sys

from django.db import Error
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils.cache import add_never_cache_headers
from django.utils.log import log_response
from django.views import defaults

from webapp.accounts.access import is_from_script
from webapp.status.readiness import readiness

logger = logging.getLogger(__name__)

RETRY_SECONDS = 5


def server_error(request: HttpRequest) -> HttpResponse:
    # A fault in one query raises the same errors as an outage, so the database is asked.
    if not isinstance(sys.exception(), Error) or (parts := readiness(with_redis=False))["migrations"]:
        return defaults.server_error(request)
    problem = "The database is not up to date" if parts["database"] else "The database can't be reached"
    response: HttpResponse
    if is_from_script(request):
        response = JsonResponse({"problem": f"{problem}. Try again in a moment."}, status=503)
    else:
        # The request stays out of the template, which would ask the database who is signed in.
        context = {"problem": problem, "is_outdated": parts["database"], "is_form": request.method == "POST"}
        response = HttpResponse(render_to_string("503.html", context), status=503)
    response["Retry-After"] = RETRY_SECONDS
    add_never_cache_headers(response)
    # This line takes the place of Django's traceback, which every open page would cause every second.
    log_response("A request failed. %s.", problem, response=response, logger=logger)
    return response
