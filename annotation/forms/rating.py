from typing import Any

from django import forms

from annotation.models import Study
from annotation.scales import SCORES


class RatingForm(forms.Form):
    version = forms.IntegerField(required=False, min_value=0)

    def __init__(self, data: Any, study: Study) -> None:
        super().__init__(data)
        self.questions = study.questions
        for name in self.questions:
            wanted = f"{study.rubric[name]['title']} needs a score from {SCORES[0]} to {SCORES[-1]}."
            messages = dict.fromkeys(("required", "invalid", "min_value", "max_value"), wanted)
            self.fields[name] = forms.IntegerField(min_value=SCORES[0], max_value=SCORES[-1], error_messages=messages)

    def scores(self) -> dict[str, int]:
        """Those that are valid, even if others are not."""
        return {name: self.cleaned_data[name] for name in self.questions if name in self.cleaned_data}

    def problem(self) -> str:
        return " ".join(str(error) for errors in self.errors.values() for error in errors)
