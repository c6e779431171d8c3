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
_VERBS_OF_BEING = grammar.COPULAS | frozenset("you're youre he's hes she's shes they're theyre".split())
_OPENS_CONDITION = frozenset("if when since because unless anyone whoever".split())
_WANTS_MORE = frozenset(
    "to for with at from can can't cant cannot will won't would should that so too probably".split()
)
_NEVER_SIDE_BY_SIDE = frozenset([("of", "of"), ("of", "and"), ("of", "is"), ("is", "and"), ("are", "and"), ("(", ")")])
_CARING = frozenset("care cares cared caring".split())


def count_holes(tokens: Sequence[str]) -> int:
    """A rough count. It means something only beside the count for the sentence before it was edited."""
    unpaired = abs(tokens.count("(") - tokens.count(")")) + tokens.count('"') % 2
    return unpaired + sum(_is_hole(left, right) for left, right in pairwise([_END, *tokens, _END]))


def cuts_what_is_needed(tokens: Sequence[str], start: int, end: int) -> bool:
    """Whether deleting this range leaves a sentence that looks whole but isn't, or that says something else."""
    cut, before = tokens[start:end], tokens[:start]
    if grammar.INTENSIFIERS.issuperset(cut) or not before:
        return False
    ends_sentence = not any(map(is_word, tokens[end:]))
    # "If you think so [you're a fool]" and "She said that [he is an idiot]" lose their main verb.
    takes_the_verb = not _VERBS_OF_BEING.isdisjoint(cut) and cut[0] not in grammar.CONJUNCTIONS
    has_own_clause = cut[0] == "," and before[0] not in _OPENS_CONDITION
    # "He is not a [stupid] man" denies the adjective, not the noun.
    is_denied = before[-1] in {"a", "an"} and any(map(grammar.is_negation, before[-2:]))
    # "That" can stand alone for "that shit", but not for "that he is a fool".
    is_hanging = before[-1] in _WANTS_MORE and is_word(cut[0]) and (before[-1] != "that" or len(cut) > 1)
    takes_an_option = cut[0] == "or" and not {"either", "whether", "if"}.isdisjoint(before)
    return is_denied or takes_an_option or (ends_sentence and (is_hanging or (takes_the_verb and not has_own_clause)))


def _is_hole(left: str, right: str) -> bool:
    if (left, right) in _NEVER_SIDE_BY_SIDE or (left == right and is_word(left)):
        return True
    if (left in _UTTER and right in _ANYONE) or (left in _CARING and right in {"no", "zero", "two"}):
        return True
    if right[0] in ".,!?;:)":
        return left in _NEVER_LAST or left == "," or (left[0] in ".!?" and right == ",")
    return (left in grammar.ARTICLES or left in {"my", "your", "their", "our"}) and right in _NEVER_AFTER_DETERMINER
