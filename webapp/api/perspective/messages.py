"""Perspective's requests and replies. Like Google, it reads either spelling of a field, and null as left out."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, model_validator
from pydantic.alias_generators import to_camel


class Message(BaseModel):
    # An unknown field is refused, so that a misspelled doNotStore can't store anything.
    model_config = ConfigDict(alias_generator=to_camel, validate_by_name=True, extra="forbid", allow_inf_nan=False)

    @model_validator(mode="before")
    @classmethod
    def _without_nulls(cls, fields: Any) -> Any:
        if not isinstance(fields, dict):
            return fields
        return {name: value for name, value in fields.items() if value is not None}


Languages = Annotated[
    list[str], Field(fail_fast=True), BeforeValidator(lambda value: [value] if isinstance(value, str) else value)
]


class TextEntry(Message):
    text: str = ""
    type: Literal["TEXT_TYPE_UNSPECIFIED", "PLAIN_TEXT", "HTML"] = "PLAIN_TEXT"


class ArticleAndParentComment(Message):
    article: TextEntry = TextEntry()
    parent_comment: TextEntry = TextEntry()


class Context(Message):
    entries: list[TextEntry] = Field(default=[], fail_fast=True)
    article_and_parent_comment: ArticleAndParentComment = ArticleAndParentComment()


class AttributeParameters(Message):
    score_type: str = "PROBABILITY"
    score_threshold: float = 0


class Score(Message):
    value: float = 0
    type: str = "PROBABILITY"


class SpanScore(Message):
    begin: int = 0
    end: int = 0
    score: Score = Score()


class AttributeScores(Message):
    span_scores: list[SpanScore] = Field(default=[], fail_fast=True)
    summary_score: Score = Score()


class CommentRequest(Message):
    comment: TextEntry = TextEntry()
    context: Context = Context()
    languages: Languages = []
    client_token: str = ""
    session_id: str = ""
    community_id: str = ""


class AnalyzeCommentRequest(CommentRequest):
    requested_attributes: dict[str, AttributeParameters] = {}
    span_annotations: bool = False
    do_not_store: bool = False
    drop_unsupported_attributes: bool = False


class AnalyzeCommentResponse(Message):
    attribute_scores: dict[str, AttributeScores]
    languages: list[str]
    detected_languages: list[str]
    client_token: str | None = None


class SuggestCommentScoreRequest(CommentRequest):
    attribute_scores: dict[str, AttributeScores] = {}


class SuggestCommentScoreResponse(Message):
    client_token: str | None = None
