"""Telling a sentence that is nothing but abuse from one that also says something."""

from redaction.detection.analysis import Sentence
from redaction.results import Category
from redaction.text import grammar
from redaction.text.tokens import Kind

_SURELY_BARE_ABUSE = 0.6
_SOMEONE = frozenset("guy guys dude man people person bro mate buddy pal kid lot".split())
_FILLER = frozenset("and oh wow lol lmao haha yeah god holy little big real piece of bunch all".split())
_NAME_CALLING = (
    grammar.PERSONS
    | grammar.COPULAS
    | grammar.ARTICLES
    | grammar.DEGREE_WORDS
    | _SOMEONE
    | _FILLER
    | frozenset("what these those go off".split())
)


def is_name_calling(sentence: Sentence) -> bool:
    """As in "You're such an idiot" and "What a clown". "This is stupid" and "Pathetic." are opinions."""
    rest = _other_words(sentence)
    frame = _NAME_CALLING | {"this", "that"} if _SOMEONE.intersection(rest) else _NAME_CALLING
    is_verdict = not rest and sentence.insults and grammar.is_rude_adjective(sentence.plain[max(sentence.offending)])
    return (
        sentence.insults and not is_verdict and (frame.issuperset(rest) or sentence.verdict.abuse >= _SURELY_BARE_ABUSE)
    )


def is_exclamation(sentence: Sentence) -> bool:
    """As in "Damn." and "Oh holy shit!"."""
    is_blocked = any(finding.category is Category.BLOCKED for finding in sentence.verdict.findings)
    return not is_blocked and len(sentence.offending) <= 2 and _FILLER.issuperset(_other_words(sentence))


def says_something(sentence: Sentence) -> bool:
    return not sentence.is_quoted and not is_name_calling(sentence) and not _FILLER.issuperset(_other_words(sentence))


def _other_words(sentence: Sentence) -> list[str]:
    return [
        token.text
        for index, token in enumerate(sentence.visible)
        if index not in sentence.offending
        and token.kind is not Kind.MARK
        and not sentence.as_typed(token).startswith("@")
    ]
