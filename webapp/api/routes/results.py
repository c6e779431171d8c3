"""The engine's answers, as the API gives and describes them."""

from typing import Any

from pydantic import BaseModel, ConfigDict, Field

from redaction import results
from redaction.results import Category, Note, Reason, Source, Status


class Exact(BaseModel):
    """The spec promises these keys and no others."""

    model_config = ConfigDict(extra="forbid")


class Span(Exact):
    start: int = Field(description="Offsets count code points.")
    end: int = Field(description="Exclusive.")
    category: Category
    source: Source


class Scores(Exact):
    """Each runs from 0 to 1, and is comparable between comments."""

    civility: float
    meaning: float
    fluency: float
    overall: float


class Candidate(Exact):
    text: str
    system: str
    scores: Scores


class Check(Exact):
    text: str = Field(description="The comment, unchanged.")
    offensive: bool | None = Field(description="Null if it could not be checked.")
    score: float | None = Field(description="How likely it is to offend, from 0 to 1.")
    spans: list[Span] = Field(description="What offends. An offensive comment always has one.")
    reason: Reason | None = Field(description="Why it needs a person.")
    notes: list[Note] = Field(description="With `not_english`, it was not fully checked.")


class Result(Check):
    status: Status
    rewrite: str | None = Field(description="The best candidate's text. Null unless the status is `rewritten`.")
    candidates: list[Candidate] = Field(description="Best first.")


class MadeWith(Exact):
    rules: str = Field(description="The version of the community's rules.")
    models: str = Field(description="A fingerprint of the models and word lists.")


def documented(answer: results.Check | results.Result) -> dict[str, Any]:
    return {name: value for name, value in answer.to_dict().items() if name != "made_with"}
