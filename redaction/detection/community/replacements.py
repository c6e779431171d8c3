"""A rule's fixed replacement, fitted to the sentence that it goes into."""

import regex

from redaction.detection.analysis import Replacement
from redaction.detection.community.matching import Match
from redaction.detection.language import ENGLISH
from redaction.detection.reading import Reading
from redaction.text.grammar import ARTICLES, article_for
from redaction.text.tokens import Kind

# It searches backwards from the match. Quotes or emphasis may stand between an article and its word.
_ARTICLE_BEFORE = regex.compile(r"(?<![\w'’-])(an?|the)( +[\"'“‘*_]*)", regex.IGNORECASE | regex.REVERSE)


def replacement(text: str, match: Match, sentence: Reading) -> Replacement:
    is_shouted = text[sentence.tokens[0].start : sentence.tokens[-1].end].isupper()
    opens = not _has_word_before(sentence, match.start)
    new = _in_authors_case(text[match.start : match.end], match, opens=opens, is_shouted=is_shouted)
    start, wording = match.start, match.rule.replacement
    before = _ARTICLE_BEFORE.match(text, sentence.tokens[0].start, match.start)
    # The "A" of "Plan A" is no article.
    is_letter = before and before[1] == "A" and not is_shouted and _has_word_before(sentence, before.start())
    if before and not is_letter and sentence.language == ENGLISH:
        start, new = before.start(), _with_article(new, typed=before[1], gap=before[2], is_shouted=is_shouted)
    # Markup inside the match may be half of a pair.
    inside = (token for token in sentence.tokens if match.start <= token.start < match.end)
    new += "".join(text[token.start : token.end] if token.kind is Kind.DECORATION else token.loose for token in inside)
    return Replacement(start, match.end, new, wording)


def _has_word_before(sentence: Reading, place: int) -> bool:
    return any(token.kind is Kind.WORD and token.end <= place for token in sentence.tokens)


def _with_article(new: str, *, typed: str, gap: str, is_shouted: bool) -> str:
    """A replacement's own article takes the place of the author's."""
    first, _, rest = new.partition(" ")
    if rest and first.lower() in ARTICLES:
        article, new = first.lower(), rest
    else:
        article = "the" if typed.lower() == "the" else article_for(new.lower())
    if typed[0].isupper():
        article = article.upper() if is_shouted or (typed.isupper() and len(typed) > 1) else article.capitalize()
    return article + gap + new


def _in_authors_case(typed: str, match: Match, *, opens: bool, is_shouted: bool) -> str:
    """The capitals of a name or of initials are the word's own, and say nothing of the author's tone."""
    pattern, new = match.rule.pattern, match.rule.replacement
    if typed.isupper() and len(typed) > 1 and (is_shouted or not pattern.isupper()):
        return new.upper()
    is_stressed = pattern.islower() and " " not in new
    if typed[0].isupper() and (opens or is_stressed) and new.split()[0].islower():
        return new[0].upper() + new[1:]
    return new
