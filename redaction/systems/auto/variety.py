"""Telling wordings that are really different from those that only look so."""

from collections.abc import Sequence

from redaction.text import grammar

_SOMEBODY = frozenset("person people man men woman women guy guys girl girls dude folks individual lady".split())
_SOMETHING = frozenset("stuff thing things".split())
_FILLER = _SOMEBODY | _SOMETHING | frozenset("extremely single".split())


def gist(source: Sequence[str], rewrite: Sequence[str]) -> frozenset[str]:
    """The words that a rewrite brings in or gives up, less those that say nothing. "This guy" equals "this man"."""
    return frozenset((grammar.content_words(source) ^ grammar.content_words(rewrite)) - _FILLER)
