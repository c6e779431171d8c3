"""What the rewriter reads, in training and in use: a sentence in plain lower case, with its rude words in braces."""

from collections.abc import Collection, Sequence
from heapq import nlargest

from redaction.detection.analysis import Analysis, Sentence
from redaction.detection.language import ENGLISH
from redaction.results import Harm

# Tokens of context on each side of the rude words. Copying out the rest of a long sentence would only cost time.
_AROUND_SWEARING, _AROUND_AN_INSULT = 6, 18
# From here on, the rewrites that it learns from change two sentences in five.
_SUSPECT = 0.15
_MOST_SUSPECTS = 6


def shown_sentences(comment: Analysis) -> list[Sentence]:
    """The uncivil sentences, and those beside them that may sneer. The rewriter is free to keep the latter."""
    uncivil = {sentence.start for sentence in comment.uncivil}
    others = (one for one in comment.sentences if uncivil and one.start not in uncivil and _is_suspect(one))
    starts = uncivil | {one.start for one in nlargest(_MOST_SUSPECTS, others, key=_suspicion)}
    return [sentence for sentence in comment.sentences if sentence.start in starts]


def _is_suspect(sentence: Sentence) -> bool:
    return _suspicion(sentence) >= _SUSPECT and sentence.language == ENGLISH and not sentence.verdict.quotes_abuse


def _suspicion(sentence: Sentence) -> float:
    return sentence.verdict.harms[Harm.SCORN] + sentence.verdict.harms[Harm.INSULT]


def rude_tokens(sentence: Sentence) -> frozenset[int]:
    """A sneer has none."""
    return frozenset() if sentence.only_scorns else sentence.offending


def only_swears(sentence: Sentence) -> bool:
    return bool(sentence.offending) and not sentence.insults and not sentence.scorns


def window(tokens: Sequence[str], rude: Collection[int], *, only_swears: bool) -> tuple[int, int]:
    """The range of a sentence's tokens that the rewriter is shown."""
    context = _AROUND_SWEARING if only_swears else _AROUND_AN_INSULT
    return max(0, min(rude, default=0) - context), min(len(tokens), max(rude, default=len(tokens)) + 1 + context)
