"""A forum's comment box in miniature, to try the script on."""

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_http_methods

from webapp.accounts.access import SignedInRequest, allow
from webapp.accounts.roles import BATCH_USERS
from webapp.api.keys import example_token
from webapp.core.addresses import full_address


@allow(BATCH_USERS)
@require_http_methods(["GET", "POST"])
def comment_box_example(request: SignedInRequest) -> HttpResponse:
    context = {"token": example_token(), "site": full_address(request, ""), "posted": request.POST.get("comment")}
    return render(request, "api/comment_box.html", context)
