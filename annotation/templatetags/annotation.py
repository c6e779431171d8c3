from typing import Any

from django.template import Library

from annotation.models import Study
from annotation.reports import wording

register = Library()
register.filter("alpha", wording.alpha)


@register.filter
def measure_title(measure: str) -> str:
    return wording.TITLES[measure]


@register.filter
def percent(share: float) -> str:
    return f"{share:.0%}"


@register.simple_tag
def questions_of(study: Study, scores: dict[str, int] | None = None) -> list[dict[str, Any]]:
    """The rubric of each question that is asked, with its name and the score already chosen, if any."""
    return [study.rubric[name] | {"name": name, "chosen": (scores or {}).get(name)} for name in study.questions]
