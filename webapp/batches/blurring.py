"""Which words to blur in a system's working, where they are moved about and a comment's offsets no longer hold."""

from collections.abc import Sequence
from contextlib import suppress

from redaction.detection.lexicon import covered, shipped_lexicon
from redaction.errors import InputError
from redaction.labels.restricted import restricted_vocabulary
from redaction.text.grammar import content_words
from redaction.text.tokens import plain_tokens
from webapp.batches.models import Comment
from webapp.core.engine import shared_engine


class WordsToBlur:
    """What was marked in the comment, and the listed and restricted words, which a model may write on its own."""

    def __init__(self, comment: Comment) -> None:
        spans = [span for output in comment.outputs for span in output.marks]
        spans += comment.result.spans if comment.result else []
        self._marked = content_words(word for s in spans for word in plain_tokens(comment.text[s.start : s.end]))
        self._restricted = None
        # The site's list may have been moved since the comment was rewritten.
        with suppress(InputError):
            self._restricted = restricted_vocabulary(shared_engine().config)

    def positions(self, words: Sequence[str]) -> set[int]:
        found = covered(shipped_lexicon().find(words)) | {at for at, word in enumerate(words) if word in self._marked}
        return found | self._restricted.positions(words) if self._restricted else found
