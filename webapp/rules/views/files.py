"""Importing a list of words, with a look at it first, and exporting one as Discourse's watched words."""

from base64 import b64encode
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import Any

from django.http import HttpResponse
from django.shortcuts import render
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_GET, require_POST

from redaction import RephrainError, write_watched_words
from redaction.rules.list_layout import Layout
from redaction.rules.watched_words import WordList, read_word_list
from webapp.accounts.access import SignedInRequest, allow
from webapp.accounts.roles import BATCH_USERS, RULE_MAKERS
from webapp.rules import services
from webapp.rules.forms import ImportForm
from webapp.rules.models import ListedRule, RuleList
from webapp.rules.views.lists import after_change, chosen_list, refused


@allow(RULE_MAKERS)
@require_POST
def import_rules(request: SignedInRequest) -> HttpResponse:
    form = ImportForm(request.POST, request.FILES)
    if not form.is_valid():
        return refused(request, " ".join(str(one) for many in form.errors.values() for one in many))
    data = form.cleaned_data
    try:
        words = _read(data["content"], data["name"], data["layout"])
        if "preview" in request.GET:
            return render(request, "rules/import.html", _preview(data, words))
        return after_change(request, services.put(request.user, data["list"], words.rules), data["list"])
    except RephrainError as error:
        return refused(request, f"Nothing was imported. {error}")


@allow(BATCH_USERS)
@require_GET
def export_rules(request: SignedInRequest) -> HttpResponse:
    rule_list = chosen_list(request)
    content = write_watched_words(one.entry.rule for one in ListedRule.objects.filter(list=rule_list).order_by("key"))
    headers = {"Content-Disposition": content_disposition_header(True, f"rephrain-watched-words-{rule_list}.csv")}
    return HttpResponse(content, content_type="text/csv; charset=utf-8", headers=headers)


def _read(content: bytes, name: str, layout: Layout | None) -> WordList:
    with NamedTemporaryFile() as copy:
        copy.write(content)
        copy.flush()
        return read_word_list(Path(copy.name), name or "The file", layout)


def _preview(data: dict[str, Any], words: WordList) -> dict[str, Any]:
    """The page carries the file, so nothing is kept of an import that is never confirmed."""
    foreseen = services.foresee(data["list"], words.rules)
    changes = [change for change in foreseen if change.before != change.after]
    other = Layout.COLUMNS if words.layout is Layout.LINES else Layout.LINES
    try:
        reads_otherwise = _read(data["content"], data["name"], other).rules != words.rules
    except RephrainError:
        reads_otherwise = False
    return {
        "list": RuleList(data["list"]),
        "name": data["name"],
        "content": b64encode(data["content"]).decode(),
        "layout": data["layout"] or "",
        "other_layout": other if reads_otherwise else None,
        "notes": words.notes,
        "changes": sorted(changes, key=lambda change: change.before is None),
        "known": len(foreseen) - len(changes),
        "repeats": len(words.rules) - len(foreseen),
        "drops_replacements": data["list"] == RuleList.ALLOW and any(rule.replacement for rule in words.rules),
    }
