"""Which words to blur in a system's working, where they are moved about and a comment's offsets no longer hold."""

from contextlib import suppress

from redaction.errors import InputError
from redaction.labels.restricted import RestrictedVocabulary, papers_vocabulary, restricted_vocabulary
from redaction.text.grammar import content_words
from redaction.text.tokens import MIDDLE_FINGER, plain_tokens
from webapp.batches.models import Comment
from webapp.core.engine import shared_engine


def words_to_blur(comment: Comment) -> list[RestrictedVocabulary]:
    """What was marked in the comment, and the restricted words, which a model may write on its own."""
    spans = [*(comment.result.spans if comment.result else []), *(s for one in comment.outputs for s in one.marks)]
    marked = [comment.text[span.start : span.end] for span in spans]
    words = {word for text in marked for word in content_words(plain_tokens(text))}
    vocabularies = [RestrictedVocabulary([MIDDLE_FINGER, *marked, *words], "marked"), papers_vocabulary()]
    # The site's list may have been moved since the comment was rewritten.
    with suppress(InputError):
        vocabularies.append(restricted_vocabulary(shared_engine().config))
    return vocabularies
