"""Plain words for the settings and the changes."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from django.template.defaultfilters import pluralize

from redaction import Strictness
from webapp.rules.models import Change, RuleList


class Level(NamedTuple):
    title: str
    meaning: str


LEVELS = {
    Strictness.STRICT: Level("Strict", "Also flags mild oaths and doubtful cases. Expect more false alarms."),
    Strictness.STANDARD: Level("Standard", "Flags swearing, insults, slurs, crude sexual talk and threats."),
    Strictness.ALLOW_SWEARING: Level("Allow swearing", "Flags swearing only when it is aimed at a person."),
}


def summary_of(changes: Sequence[Change]) -> str:
    """It names no words: the history would show them unblurred, and they may come from a comment."""
    counts = Counter(map(_action, changes))
    parts = [action.format(f"{count:,} rule{pluralize(count)}") for action, count in counts.items()]
    return ", ".join(parts).capitalize()


def _action(change: Change) -> str:
    before, after = (RuleList(entry.list).label if entry else "" for entry in (change.before, change.after))
    if not after:
        return f"removed {{}} from the {before}"
    if not before:
        return f"added {{}} to the {after}"
    return f"edited {{}} on the {after}" if before == after else f"moved {{}} to the {after}"
