"""The external moderation phase. Coral skips one that is late or fails, so a fault here must still give an answer."""

import logging
from typing import Any

from django.db import Error as DatabaseError
from pydantic import BaseModel, Field

from redaction.errors import RephrainError
from redaction.results import Category, Check, Reason
from redaction.text.html import html_as_text
from webapp.core.answers import is_at_risk, is_english
from webapp.moderation.intake import belongs_in_queue, receive
from webapp.moderation.models import CoralAnswer, CoralFormat, Integrations
from webapp.rules.engine import site_engine

logger = logging.getLogger(__name__)

SOURCE = "coral"
_FLAG = {"actions": [{"actionType": "FLAG", "reason": "COMMENT_DETECTED_TOXIC"}]}
_HOLD = {"status": "SYSTEM_WITHHELD"}
# Coral's own toxicity filter holds a comment with this same pair.
ANSWERS: dict[str, dict[str, Any]] = {CoralAnswer.FLAG: _FLAG, CoralAnswer.HOLD: {**_FLAG, **_HOLD}}
_DISTRESS = {Category.SELF_HARM, Category.PROFANITY}


class CoralComment(BaseModel):
    body: str
    parent_id: str | None = Field(None, alias="parentID")


class Author(BaseModel):
    id: str = ""


class Story(BaseModel):
    url: str = ""


class ModerationRequest(BaseModel):
    """What is used of it. A new comment and an edit are treated alike, so `action` is not."""

    comment: CoralComment
    author: Author = Author()
    story: Story = Story()


def moderate(request: ModerationRequest, integrations: Integrations) -> dict[str, Any] | None:
    """None lets the comment pass. Only detection runs here: the workers rewrite it afterwards."""
    check = _check(request.comment.body)
    offends = check.offensive is not False
    try:
        if belongs_in_queue(offends=offends, is_english=is_english(check)):
            _queue(request, is_html=integrations.coral_format == CoralFormat.HTML)
    except DatabaseError as error:
        # A database's message may quote the comment, which stays out of logs.
        logger.error("A comment from Coral could not be added to the queue (%s).", type(error).__name__)
    if is_at_risk(check):
        return _answer_for_author_at_risk(check, integrations)
    return ANSWERS[integrations.coral_answer] if offends else None


def _check(body: str) -> Check:
    try:
        return site_engine().check(body)
    except (RephrainError, DatabaseError) as error:
        logger.error("A comment from Coral could not be checked (%s).", type(error).__name__)
        return Check.unchecked(body, Reason.FAILED)


def _queue(request: ModerationRequest, *, is_html: bool) -> None:
    receive(
        html_as_text(request.comment.body) if is_html else request.comment.body,
        source=SOURCE,
        link=request.story.url,
        parent_id=request.comment.parent_id or "",
        author_id=request.author.id,
    )


def _answer_for_author_at_risk(check: Check, integrations: Integrations) -> dict[str, Any] | None:
    """Coral's only flags are "toxic" and "spam", and a hold hides the comment from those who might answer it."""
    hurts_others = any(span.category not in _DISTRESS for span in check.spans)
    return _HOLD if hurts_others and integrations.coral_answer == CoralAnswer.HOLD else None
