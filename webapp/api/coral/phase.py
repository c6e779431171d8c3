"""The external moderation phase. Coral skips one that is late or fails, so a fault here must still give an answer."""

import logging
from typing import Any

from django.db import Error as DatabaseError
from pydantic import BaseModel, Field

from redaction.errors import RephrainError
from webapp.api.coral.markup import text_of
from webapp.moderation.intake import receive
from webapp.moderation.models import CoralAnswer, CoralFormat, Integrations
from webapp.rules.engine import site_engine

logger = logging.getLogger(__name__)

SOURCE = "coral"
_FLAG = {"actions": [{"actionType": "FLAG", "reason": "COMMENT_DETECTED_TOXIC"}]}
# Coral's own toxicity filter holds a comment with this same pair.
ANSWERS: dict[str, dict[str, Any]] = {CoralAnswer.FLAG: _FLAG, CoralAnswer.HOLD: {**_FLAG, "status": "SYSTEM_WITHHELD"}}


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
    body = request.comment.body
    text = text_of(body) if integrations.coral_format == CoralFormat.HTML else body
    if _is_clean(text):
        return None
    try:
        receive(
            text,
            source=SOURCE,
            link=request.story.url,
            parent_id=request.comment.parent_id or "",
            author_id=request.author.id,
        )
    except DatabaseError as error:
        # A database's message may quote the comment, which stays out of logs.
        logger.error("A comment from Coral could not be added to the queue (%s).", type(error).__name__)
    return ANSWERS[integrations.coral_answer]


def _is_clean(text: str) -> bool:
    try:
        return site_engine().check(text).offensive is False
    except (RephrainError, DatabaseError) as error:
        logger.error("A comment from Coral could not be checked (%s).", type(error).__name__)
        return False
