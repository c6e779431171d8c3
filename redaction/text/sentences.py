"""Splitting a comment's tokens into sentences that are short enough for the models."""

from collections.abc import Collection, Iterator, Sequence

from redaction.text.markup import BREAK
from redaction.text.tokens import Kind, Token

MAX_TOKENS = 56
_ABBREVIATIONS = frozenset("mr mrs ms dr prof st jr sr vs approx dept inc ltd gov sen rep mt fig vol".split())
_CLOSERS = frozenset("\"')]")
_CLAUSE_MARKS = frozenset([",", ";", ":", "-", "--", "—", "–", "...", ".."])
_CLAUSE_WORDS = frozenset("and but because so then which when while if or".split())


def split_sentences(text: str, tokens: Sequence[Token]) -> list[list[Token]]:
    """Every token lands in exactly one sentence. A run-on sentence is cut between clauses."""
    sentences: list[list[Token]] = []
    start = 0
    for index in range(1, len(tokens) + 1):
        if index == len(tokens) or _starts_sentence(text, tokens, index):
            sentences += split_clauses(tokens[start:index], MAX_TOKENS)
            start = index
    return sentences


def _starts_sentence(text: str, tokens: Sequence[Token], index: int) -> bool:
    token = tokens[index]
    gap = text[tokens[index - 1].end : token.start]
    if "\n" in gap or "\r" in gap or (tokens[index - 1].text == BREAK and token.text != BREAK):
        return True
    last = index - 1
    while last > max(0, index - 4) and (tokens[last].text in _CLOSERS or tokens[last].kind is Kind.DECORATION):
        last -= 1
    mark = tokens[last].text
    if not gap or tokens[last].kind is not Kind.MARK or mark[0] not in ".!?" or token.text[:1] in {".", "!", "?"}:
        return False
    if mark.startswith("..") or tokens[index - 1].text in _CLOSERS:
        return text[token.start].isupper()
    if mark == "." and last > 0 and tokens[last - 1].end == tokens[last].start:
        word = tokens[last - 1].text
        return word not in _ABBREVIATIONS and not (len(word) == 1 and word.isalpha())
    return True


def split_clauses(tokens: Sequence[Token], most: int, joined: Collection[Token] = ()) -> Iterator[list[Token]]:
    """Pieces of at most `most` tokens, cut between clauses where that can be done, and not before a `joined` one."""
    start, end = 0, len(tokens)
    while end - start > most:
        places = range(min(start + most, end - most // 6), start + most // 4, -1)
        cut = max(
            places,
            key=lambda at: (
                tokens[at] not in joined,
                tokens[at - 1].text in _CLAUSE_MARKS,
                tokens[at].text in _CLAUSE_WORDS,
            ),
        )
        yield list(tokens[start:cut])
        start = cut
    yield list(tokens[start:end])
