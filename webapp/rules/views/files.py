"""Import and export, as Discourse's watched words."""

from tempfile import NamedTemporaryFile

from django.http import HttpResponse
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_GET, require_POST

from redaction import RephrainError, read_watched_words, write_watched_words
from webapp.accounts.access import SignedInRequest, allow
from webapp.accounts.roles import BATCH_USERS, RULE_MAKERS
from webapp.rules import services
from webapp.rules.forms import ImportForm
from webapp.rules.models import ListedRule
from webapp.rules.views.lists import after_change, chosen_list, refused


@allow(RULE_MAKERS)
@require_POST
def import_rules(request: SignedInRequest) -> HttpResponse:
    form = ImportForm(request.POST, request.FILES)
    if not form.is_valid():
        return refused(request, " ".join(str(one) for many in form.errors.values() for one in many))
    file, rule_list = form.cleaned_data["file"], form.cleaned_data["list"]
    with NamedTemporaryFile() as copy:
        copy.writelines(file.chunks())
        copy.flush()
        try:
            version = services.put(request.user, rule_list, read_watched_words(copy.name, file.name))
        except RephrainError as error:
            return refused(request, f"Nothing was imported. {error}")
    return after_change(request, version, rule_list)


@allow(BATCH_USERS)
@require_GET
def export_rules(request: SignedInRequest) -> HttpResponse:
    rule_list = chosen_list(request)
    content = write_watched_words(one.entry.rule for one in ListedRule.objects.filter(list=rule_list).order_by("key"))
    headers = {"Content-Disposition": content_disposition_header(True, f"rephrain-watched-words-{rule_list}.csv")}
    return HttpResponse(content, content_type="text/csv; charset=utf-8", headers=headers)
