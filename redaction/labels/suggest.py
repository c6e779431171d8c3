"""Restricted words for a community, from the comments that its moderators removed and kept.

The statistic is the log-odds ratio with an informative Dirichlet prior (Monroe, Colaresi and Quinn 2008). It counts
comments, not uses, so that one rant can't put a word on the list.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise
from math import exp, log, sqrt

import regex

from redaction.errors import InputError
from redaction.labels.restricted import RestrictedVocabulary, papers_vocabulary
from redaction.text.grammar import FUNCTION_WORDS, is_negation, names_group
from redaction.text.tokens import Kind, Token, plain_tokens, tokenize, visible

FEWEST_COMMENTS = 20
FEWEST_REMOVED_WITH_TERM = 3
# Significant at 5%, one-sided.
LEAST_Z = 1.645
# With enough comments, a word that merely leans one way is significant too. That is no reason to restrict it.
LEAST_ODDS_RATIO = 3.0
# The prior is this share of the smaller side, in comments that hold each term at its rate on both sides together.
_PRIOR_SHARE = 0.2
_LEAST_PRIOR_COUNT = 0.5
_EXAMPLE_CONTEXT_CHARS = 50
# These can make a phrase of a harmless verb. With other function words, a pair is only a piece of some longer phrase.
_ENDINGS = frozenset("up off you u yourself yourselves".split())
# What is left of "f*ck" or "a$$hole" is no word.
_MASK_BEFORE, _MASK_AFTER = regex.compile(r"(?<=\w[*#$@!]{1,8})"), regex.compile(r"[*#$@!]{1,8}\w|\*\*|\$\$")

Term = tuple[str, ...]


@dataclass(frozen=True)
class Suggestion:
    word: str
    """One word, or two."""
    removed: int
    kept: int
    """How many comments of each kind hold it."""
    odds_ratio: float
    z: float
    listed: bool
    """Whether the vocabulary in use restricts it already."""
    names_group: bool
    """Whether it holds a neutral name for some people, who need that word to speak of themselves."""
    example: str


@dataclass(frozen=True)
class Counts:
    removed: int
    kept: int

    def __sub__(self, other: Counts) -> Counts:
        return Counts(self.removed - other.removed, self.kept - other.kept)


def suggest_words(
    removed: Iterable[str], kept: Iterable[str], vocabulary: RestrictedVocabulary | None = None
) -> list[Suggestion]:
    """The words and phrases that mark removed comments, surest first. `vocabulary` only decides `listed`."""
    vocabulary = vocabulary or papers_vocabulary()
    counts, total, examples = _count(removed, kept)
    suggestions = []
    for term in _telling_terms(counts, total):
        word, holding = " ".join(term), counts[term]
        difference, z = log_odds(holding, total)
        example = _excerpt(examples[term], term)
        flags = vocabulary.holds(word), any(names_group(part.removesuffix("'s")) for part in term)
        suggestions.append(Suggestion(word, holding.removed, holding.kept, exp(difference), z, *flags, example))
    return sorted(suggestions, key=lambda suggestion: (-suggestion.z, suggestion.word))


def log_odds(holding: Counts, among: Counts) -> tuple[float, float]:
    """The log of how much higher a term's odds are in removed comments than in kept ones, and its z-score."""
    rate = (holding.removed + holding.kept) / (among.removed + among.kept)
    prior = _PRIOR_SHARE * min(among.removed, among.kept)
    present, absent = (max(prior * share, _LEAST_PRIOR_COUNT) for share in (rate, 1 - rate))
    lacking = among - holding
    cells = (holding.removed + present, lacking.removed + absent, holding.kept + present, lacking.kept + absent)
    difference = log(cells[0] / cells[1]) - log(cells[2] / cells[3])
    return difference, difference / sqrt(sum(1 / cell for cell in cells))


def _count(removed: Iterable[str], kept: Iterable[str]) -> tuple[dict[Term, Counts], Counts, dict[Term, str]]:
    """The comments that hold each common term, all the comments, and each term's shortest removed comment."""
    in_removed: Counter[Term] = Counter()
    in_kept: Counter[Term] = Counter()
    examples: dict[Term, str] = {}
    removed_total = kept_total = 0
    for text in filter(str.strip, removed):
        removed_total += 1
        for term in {term for term, _, _ in _terms(text)}:
            in_removed[term] += 1
            examples[term] = min(examples.get(term, text), text, key=len)
    common = {term for term, count in in_removed.items() if count >= FEWEST_REMOVED_WITH_TERM}
    for text in filter(str.strip, kept):
        kept_total += 1
        in_kept.update(common.intersection(term for term, _, _ in _terms(text)))
    if min(removed_total, kept_total) < FEWEST_COMMENTS:
        raise InputError(
            f"Too few comments to compare: {removed_total:,} removed and {kept_total:,} kept."
            f" It takes at least {FEWEST_COMMENTS} of each, and works best with thousands."
        )
    counts = {term: Counts(in_removed[term], in_kept[term]) for term in common}
    return counts, Counts(removed_total, kept_total), examples


def _telling_terms(counts: dict[Term, Counts], total: Counts) -> set[Term]:
    # A term has to read back from a list as itself.
    telling = {term for term in counts if _tells(counts[term], total) and plain_tokens(" ".join(term)) == term}
    phrases = {
        term
        for term in telling
        if len(term) == 2 and all(_tells(counts[term], counts[word,]) for word in filter(_has_content, term))
    }
    # "shut" is no candidate if it only looks like one because of "shut up".
    explained = {
        (word,)
        for phrase in phrases
        for word in filter(_has_content, phrase)
        if not _tells(counts[word,] - counts[phrase], total)
    }
    return phrases | {term for term in telling - explained if len(term) == 1}


def _tells(holding: Counts, among: Counts) -> bool:
    """Whether a term sets the removed comments apart, among all comments or among those that hold one of its words."""
    difference, z = log_odds(holding, among)
    return z >= LEAST_Z and difference >= log(LEAST_ODDS_RATIO)


def _terms(text: str) -> Iterator[tuple[Term, int, int]]:
    """Each word and pair of neighbours that is more than function words, and where it starts and ends."""
    words = [token if _is_whole_word(text, token) else None for token in visible(tokenize(text))]
    for word in filter(None, words):
        if _has_content(word.text):
            yield (word.text,), word.start, word.end
    for first, second in pairwise(words):
        if first and second and _has_content(first.text) and (_has_content(second.text) or second.text in _ENDINGS):
            yield (first.text, second.text), first.start, second.end


def _is_whole_word(text: str, token: Token) -> bool:
    return token.kind is Kind.WORD and not (_MASK_BEFORE.match(text, token.start) or _MASK_AFTER.match(text, token.end))


def _has_content(word: str) -> bool:
    is_letter = len(word) == 1 and word.isascii()
    return not (is_letter or word in FUNCTION_WORDS or is_negation(word))


def _excerpt(text: str, term: Term) -> str:
    start, end = next((start, end) for found, start, end in _terms(text) if found == term)
    start, end = max(start - _EXAMPLE_CONTEXT_CHARS, 0), end + _EXAMPLE_CONTEXT_CHARS
    return f"{'…' if start else ''}{' '.join(text[start:end].split())}{'…' if end < len(text) else ''}"
