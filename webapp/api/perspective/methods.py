"""What `comments:analyze` and `comments:suggestscore` do."""

from collections import Counter
from collections.abc import Iterable, Sequence

from redaction import SentenceScore
from redaction.detection.language import ENGLISH
from webapp.api.perspective import messages
from webapp.api.perspective.attributes import ATTRIBUTES
from webapp.api.perspective.errors import InvalidArgumentError
from webapp.api.perspective.readable import Readable
from webapp.moderation.intake import receive
from webapp.rules.engine import site_engine

MAX_TEXT_BYTES = 20_480
SCORE_TYPES = ("PROBABILITY", "SCORE_TYPE_UNSPECIFIED")
DIGITS = 6


def analyze(request: messages.AnalyzeCommentRequest) -> messages.AnalyzeCommentResponse:
    engine = site_engine()
    _check_text(request.comment.text, engine.config.max_comment_chars)
    wanted = _wanted_attributes(request)
    comment = Readable(request.comment)
    sentences = engine.sentence_scores(comment.text)
    detected = _detected_languages(sentences)
    languages = request.languages or [ENGLISH if ENGLISH in detected else detected[0]]
    if not any(map(_is_english, languages)):
        if not request.drop_unsupported_attributes:
            raise _unsupported_language(next(iter(wanted)), request.languages, detected)
        wanted = {}
    scores = {
        name: scored
        for name, threshold in wanted.items()
        if (scored := _scores(name, threshold, comment, sentences, by_sentence=request.span_annotations))
    }
    if not request.do_not_store and any(sentence.categories for sentence in sentences):
        _queue(request, comment)
    return messages.AnalyzeCommentResponse(
        attribute_scores=scores,
        languages=languages,
        detected_languages=detected,
        client_token=request.client_token or None,
    )


def suggest_score(request: messages.SuggestCommentScoreRequest) -> messages.SuggestCommentScoreResponse:
    """Nothing is kept. Coral can send one for every decision, and shouldn't meet an error each time."""
    _check_text(request.comment.text, MAX_TEXT_BYTES)
    if not request.attribute_scores:
        raise InvalidArgumentError("Missing attribute_scores")
    _check_known(request.attribute_scores)
    return messages.SuggestCommentScoreResponse(client_token=request.client_token or None)


def _check_text(text: str, max_chars: int) -> None:
    if not text:
        raise InvalidArgumentError("Comment must be non-empty.", "COMMENT_EMPTY")
    if len(text) > max_chars or len(text.encode(errors="surrogatepass")) > MAX_TEXT_BYTES:
        raise InvalidArgumentError("Comment text too long.", "COMMENT_TOO_LONG")


def _check_known(names: Iterable[str]) -> None:
    for name in names:
        if name not in ATTRIBUTES:
            raise InvalidArgumentError(f"Unknown requested attribute: {name}. Rephrain scores {', '.join(ATTRIBUTES)}.")


def _wanted_attributes(request: messages.AnalyzeCommentRequest) -> dict[str, float]:
    """Each one's threshold."""
    if not request.requested_attributes:
        raise InvalidArgumentError("Missing requested_attributes", "NO_REQUESTED_ATTRIBUTES")
    if not request.drop_unsupported_attributes:
        _check_known(request.requested_attributes)
    known = {name: asked for name, asked in request.requested_attributes.items() if name in ATTRIBUTES}
    for name, asked in known.items():
        if asked.score_type not in SCORE_TYPES:
            raise InvalidArgumentError(f"Requested score type {asked.score_type} is not supported by attribute {name}")
    return {name: asked.score_threshold for name, asked in known.items()}


def _detected_languages(sentences: Sequence[SentenceScore]) -> list[str]:
    counts = Counter(sentence.language for sentence in sentences)
    return [language for language, _ in counts.most_common()] or [ENGLISH]


def _is_english(tag: str) -> bool:
    return tag.lower().replace("_", "-").partition("-")[0] == ENGLISH


def _unsupported_language(attribute: str, requested: list[str], detected: list[str]) -> InvalidArgumentError:
    languages = {"requestedLanguages": requested} if requested else {"detectedLanguages": detected}
    return InvalidArgumentError(
        f"Attribute {attribute} does not support request languages: {', '.join(requested or detected)}",
        "LANGUAGE_NOT_SUPPORTED_BY_ATTRIBUTE",
        languageNotSupportedByAttributeError={**languages, "attribute": attribute},
    )


def _scores(
    attribute: str, threshold: float, comment: Readable, sentences: Sequence[SentenceScore], *, by_sentence: bool
) -> messages.AttributeScores | None:
    """A comment scores as its worst sentence. None if that is under the threshold."""
    values = {comment.place_of(one.start, one.end): round(ATTRIBUTES[attribute](one), DIGITS) for one in sentences}
    worst = max(values.values(), default=0.0)
    if worst < threshold:
        return None
    spans = values if by_sentence and values else {(0, comment.units): worst}
    return messages.AttributeScores(
        span_scores=[
            messages.SpanScore(begin=begin, end=end, score=messages.Score(value=value))
            for (begin, end), value in spans.items()
            if value >= threshold
        ],
        summary_score=messages.Score(value=worst),
    )


def _queue(request: messages.AnalyzeCommentRequest, comment: Readable) -> None:
    parent = request.context.article_and_parent_comment.parent_comment
    parent_text = Readable(parent.model_copy(update={"text": parent.text[:MAX_TEXT_BYTES]})).text
    receive(
        comment.text.strip() if request.comment.type == "HTML" else comment.text,
        source="perspective",
        forum_id=request.client_token[:MAX_TEXT_BYTES],
        parent_text=parent_text.strip(),
    )
