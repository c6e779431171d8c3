"""Signs that a word has been cut out of a sentence, as in "he is an ." or "what the is this"."""

from collections.abc import Sequence
from itertools import pairwise

from redaction.text import grammar
from redaction.text.tokens import is_word

_END = "."
_UTTER = frozenset("absolute total complete utter totally utterly".split())
_ANYONE = frozenset("person people man guy guys".split())
_NEVER_LAST = (
    grammar.ARTICLES
    | grammar.COPULAS
    | frozenset("my your ur their our such very and but or of i'm you're he's she's they're it's that's".split())
    | _UTTER
)
_NEVER_AFTER_DETERMINER = (
    grammar.ARTICLES
    | grammar.COPULAS
    | grammar.CONJUNCTIONS
    | frozenset("of to who if that this i you he she it we they my your with for from at on in as about".split())
)
_NEVER_SIDE_BY_SIDE = frozenset([("of", "of"), ("of", "and"), ("of", "is"), ("is", "and"), ("are", "and"), ("(", ")")])
_CARING = frozenset("care cares cared caring".split())


def count_holes(tokens: Sequence[str]) -> int:
    """A rough count. It means something only beside the count for the sentence before it was edited."""
    unpaired = abs(tokens.count("(") - tokens.count(")")) + tokens.count('"') % 2
    return unpaired + sum(_is_hole(left, right) for left, right in pairwise([_END, *tokens, _END]))


def _is_hole(left: str, right: str) -> bool:
    if (left, right) in _NEVER_SIDE_BY_SIDE or (left == right and is_word(left)):
        return True
    if (left in _UTTER and right in _ANYONE) or (left in _CARING and right in {"no", "zero", "two"}):
        return True
    if right[0] in ".,!?;:)":
        return left in _NEVER_LAST or left == "," or (left[0] in ".!?" and right == ",")
    return (left in grammar.ARTICLES or left in {"my", "your", "their", "our"}) and right in _NEVER_AFTER_DETERMINER
