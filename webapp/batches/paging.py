"""One page of a batch's comments, which can fill and change while it is open."""

from collections.abc import Mapping
from dataclasses import dataclass

from webapp.batches.filters import CommentFilter
from webapp.batches.models import Batch, Comment

PAGE_SIZE = 50


@dataclass(frozen=True)
class Page:
    versions: dict[int, int]
    """The version of each comment on the page, by position."""
    changed: list[Comment]
    earlier: CommentFilter | None
    later: CommentFilter | None


def load_page(batch: Batch, comment_filter: CommentFilter, shown: Mapping[int, int]) -> Page:
    """`shown` is what the page has already. Those comments stay even if they stop matching, so they can be undone."""
    matching = comment_filter.comments(batch).values_list("position", flat=True)
    upcoming = list(matching.filter(position__gte=comment_filter.start)[: PAGE_SIZE + 1])
    positions = {*sorted({*upcoming, *shown})[:PAGE_SIZE], *shown}
    versions = dict(batch.comments.filter(position__in=positions).values_list("position", "version"))
    stale = [position for position, version in versions.items() if shown.get(position) != version]
    before = list(matching.filter(position__lt=comment_filter.start).reverse()[:PAGE_SIZE])
    after = [position for position in upcoming if position > max(positions)]
    return Page(
        versions=versions,
        changed=list(batch.comments.filter(position__in=stale).select_related("decided_by").order_by("position")),
        earlier=comment_filter.starting_at(before[-1]) if before else None,
        later=comment_filter.starting_at(after[0]) if after else None,
    )
