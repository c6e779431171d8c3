"""A rule's fixed replacement, fitted to the sentence that it goes into."""

import regex

from redaction.detection.analysis import Replacement
from redaction.detection.detector import Reading
from redaction.detection.language import ENGLISH
from redaction.rules.matching import Match
from redaction.text.grammar import article_for
from redaction.text.tokens import Kind

# It searches backwards from the match. Quotes or emphasis may stand between an article and its word.
_ARTICLE_BEFORE = regex.compile(r"(?<![\w'’-])(an?)( +[\"'“‘*_]*)", regex.IGNORECASE | regex.REVERSE)


def replacement(text: str, match: Match, sentence: Reading) -> Replacement:
    is_shouted = text[sentence.tokens[0].start : sentence.tokens[-1].end].isupper()
    opens = not any(token.kind is Kind.WORD and token.end <= match.start for token in sentence.tokens)
    new = _in_authors_case(text[match.start : match.end], match, opens=opens, is_shouted=is_shouted)
    before = _ARTICLE_BEFORE.match(text, sentence.tokens[0].start, match.start)
    if not before or sentence.language != ENGLISH:
        return Replacement(match.start, match.end, new)
    article = article_for(new.lower())
    if before[1][0].isupper():
        article = article.upper() if is_shouted or before[1] == "AN" else article.capitalize()
    return Replacement(before.start(), match.end, article + before[2] + new)


def _in_authors_case(typed: str, match: Match, *, opens: bool, is_shouted: bool) -> str:
    """The capitals of a name or of initials are the word's own, and say nothing of the author's tone."""
    pattern, new = match.rule.pattern, match.rule.replacement
    if typed.isupper() and len(typed) > 1 and (is_shouted or not pattern.isupper()):
        return new.upper()
    is_stressed = pattern.islower() and " " not in new
    if typed[0].isupper() and (opens or is_stressed) and new.split()[0].islower():
        return new[0].upper() + new[1:]
    return new
