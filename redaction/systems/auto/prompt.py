"""What the rewriter reads, in training and in use: a sentence in plain lower case, with its rude words in braces."""

from collections.abc import Collection, Sequence

from redaction.detection.analysis import Sentence

# Tokens of context on each side of the rude words. Copying out the rest of a long sentence would only cost time.
_AROUND_SWEARING, _AROUND_AN_INSULT = 6, 18


def rude_tokens(sentence: Sentence) -> frozenset[int]:
    """A sneer has none."""
    return frozenset() if sentence.only_scorns else sentence.offending


def only_swears(sentence: Sentence) -> bool:
    return not sentence.insults and not sentence.scorns


def window(tokens: Sequence[str], rude: Collection[int], *, only_swears: bool) -> tuple[int, int]:
    """The range of a sentence's tokens that the rewriter is shown."""
    context = _AROUND_SWEARING if only_swears else _AROUND_AN_INSULT
    return max(0, min(rude, default=0) - context), min(len(tokens), max(rude, default=len(tokens)) + 1 + context)
