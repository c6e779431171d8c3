from base64 import b64decode
from typing import Any

from django import forms

from redaction import ConfigError, Rule, Strictness
from redaction.rules.list_layout import Layout
from redaction.rules.rules import MAX_RULE_CHARS
from redaction.rules.watched_words import MAX_LIST_BYTES
from webapp.rules.models import Entry, RuleList

MAX_SAMPLE_CHARS = 2_000
_LEVELS = [(level.value, level.value) for level in Strictness]


def _rule_text(label: str, *, required: bool = True) -> forms.CharField:
    attributes = {"autocomplete": "off", "autocapitalize": "none", "spellcheck": "false", "dir": "auto"}
    return forms.CharField(
        label=label, max_length=MAX_RULE_CHARS, required=required, widget=forms.TextInput(attributes)
    )


class PatternForm(forms.Form):
    pattern = _rule_text("Word or phrase")

    def clean_pattern(self) -> str:
        if not self.cleaned_data["pattern"]:
            return ""
        try:
            return Rule(self.cleaned_data["pattern"]).pattern
        except ConfigError as error:
            raise forms.ValidationError(str(error)) from None


class RuleForm(PatternForm):
    list = forms.ChoiceField(choices=RuleList.choices)
    replacement = _rule_text("Replace with (optional)", required=False)
    case_sensitive = forms.BooleanField(required=False)

    def clean_replacement(self) -> str:
        if self.cleaned_data.get("list") == RuleList.ALLOW:
            return ""
        try:
            return Rule("any", self.cleaned_data["replacement"]).replacement
        except ConfigError as error:
            raise forms.ValidationError(str(error)) from None

    def entry(self) -> Entry:
        data = self.cleaned_data
        return Entry(data["list"], Rule(data["pattern"], data["replacement"], data["case_sensitive"]))


class TrialForm(RuleForm):
    pattern = _rule_text("Word or phrase", required=False)
    sample = forms.CharField(max_length=MAX_SAMPLE_CHARS, error_messages={"required": "Type a comment to try it on."})
    strictness = forms.ChoiceField(choices=_LEVELS, required=False)
    edited = forms.IntegerField(required=False)


class StrictnessForm(forms.Form):
    strictness = forms.ChoiceField(choices=_LEVELS)


class ImportForm(forms.Form):
    """The file is uploaded, or else comes back from its preview in `name` and `content`."""

    list = forms.ChoiceField(choices=RuleList.choices)
    file = forms.FileField(required=False, error_messages={"empty": "That file is empty."})
    name = forms.CharField(required=False)
    content = forms.CharField(required=False)
    layout = forms.TypedChoiceField(
        choices=[(layout.value, layout.value) for layout in Layout], coerce=Layout, required=False, empty_value=None
    )

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if self.errors:
            return data
        if file := data["file"]:
            # One byte past the limit is enough for the reader to refuse it.
            return data | {"name": file.name, "content": file.read(MAX_LIST_BYTES + 1)}
        if not data["content"]:
            raise forms.ValidationError("Choose a file.")
        try:
            return data | {"content": b64decode(data["content"], validate=True)}
        except ValueError:
            raise forms.ValidationError("The file did not come back whole. Choose it again.") from None


class HighlightForm(PatternForm):
    passage = forms.CharField(required=False, max_length=MAX_SAMPLE_CHARS)

    def __init__(self, *arguments: Any, **options: Any) -> None:
        # Its dialog can open on a page that has another form's fields.
        super().__init__(*arguments, **options)
        self.auto_id = "highlight-%s"
