"""Cutting whole rewritten comments into what the rewriter learns from: a sentence, and what became of it."""

from collections.abc import Iterator, Sequence

from redaction.detection.analysis import Analysis, Sentence
from redaction.detection.detector import Detector
from redaction.systems.auto.prompt import only_swears, rude_tokens, shown_sentences
from redaction.text import grammar
from redaction.text.tokens import is_word, plain_tokens
from redaction.training import written
from redaction.training.real_comments import RewrittenComment
from redaction.training.written import Marked, Pair

_COMMENTS_AT_ONCE = 256
# Most jeers are short. Without short civil sentences to keep, the rewriter would learn to drop those too.
_SHORT = 9


def written_rewrites() -> Iterator[RewrittenComment]:
    for text, edits in written.edited_comments():
        comment = RewrittenComment(text, "rewrite", edits)
        yield comment if any(map(str.isalnum, comment.rewrite)) else RewrittenComment(text, "abuse", ())


def sentence_pairs(comments: Sequence[RewrittenComment], detector: Detector) -> Iterator[Pair]:
    """The marks are the detector's, as they are in use. A sentence to be dropped has an empty rewrite."""
    usable = [comment for comment in comments if comment.label != "grave"]
    for start in range(0, len(usable), _COMMENTS_AT_ONCE):
        some = usable[start : start + _COMMENTS_AT_ONCE]
        analyses = detector.analyse([one.text for one in some])
        for comment, analysis, troubled in zip(some, analyses, shown_sentences(analyses, detector), strict=True):
            yield from _pairs(comment, analysis, troubled)


def _pairs(comment: RewrittenComment, analysis: Analysis, troubled: Sequence[Sentence]) -> Iterator[Pair]:
    for sentence in (one for one in analysis.sentences if one.visible):
        rewrite = _rewrite(comment, sentence)
        if comment.label == "abuse":
            rewrite = () if sentence in troubled else None
        is_worth_showing = sentence in troubled or rewrite != sentence.plain or len(sentence.plain) <= _SHORT
        if rewrite is not None and is_worth_showing and not _borrows(rewrite, sentence, analysis):
            yield Pair(Marked(sentence.plain, rude_tokens(sentence)), rewrite, only_swears(sentence))


def _rewrite(comment: RewrittenComment, sentence: Sentence) -> tuple[str, ...] | None:
    """None if new words take the place of this sentence and a part of another."""
    text, start, end = sentence.text, sentence.start, sentence.end
    edits = [(left, right, new) for left, right, new in comment.edits if left < end and start < max(right, left + 1)]
    for left, right, new in reversed(edits):
        if new.strip() and (comment.text[left:start].strip() or comment.text[end:right].strip()):
            return None
        text = text[: max(0, left - start)] + new + text[right - start :]
    tokens = plain_tokens(text) if edits else sentence.plain
    return tokens if any(map(is_word, tokens)) else ()


def _borrows(rewrite: Sequence[str], sentence: Sentence, comment: Analysis) -> bool:
    """Words moved in from another sentence would teach the rewriter to make things up."""
    return not (grammar.content_words(rewrite) - set(sentence.plain)).isdisjoint(comment.plain)
