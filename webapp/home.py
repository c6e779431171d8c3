"""The first page, which depends on the role."""

from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_safe

from webapp.accounts.access import SignedInRequest, allow
from webapp.accounts.roles import EVERYONE
from webapp.batches.views.intake import start_page


@allow(EVERYONE)
@require_safe
def home(request: SignedInRequest) -> HttpResponse:
    if request.user.can_use_batches:
        return start_page(request)
    return redirect("my_studies")
