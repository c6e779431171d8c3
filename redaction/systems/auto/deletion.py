"""Deletion with repair: cutting an offence out where the sentence stands without it."""

from collections.abc import Sequence

from redaction.detection.analysis import Sentence
from redaction.text import grammar
from redaction.text.edits import Edit
from redaction.text.tokens import is_word

_EXPLETIVES = frozenset(["fuck", "hell", "shit", "f"])
_AROUND_A_NAME = grammar.DEGREE_WORDS | frozenset("you u ya oh holy little big piece of bunch".split())
_CLOSERS = {"(": ")", "[": "]"}


def delete_offence(sentence: Sentence) -> list[Edit] | None:
    """The deletions that remove every offence, or None if any would leave a hole."""
    edits: list[Edit] = []
    for finding in sentence.verdict.findings:
        edit = _whole_clause(sentence.plain, finding.start, finding.end) or _modifier(
            sentence.plain, finding.start, finding.end
        )
        if edit is None:
            return None
        start = edits.pop().start if edits and edits[-1].end >= edit.start else edit.start
        edits.append(Edit(start, edit.end))
    return edits


def _whole_clause(tokens: Sequence[str], start: int, end: int) -> Edit | None:
    """An exclamation or a name called, set off by punctuation, which goes with it."""
    while start and tokens[start - 1] in _AROUND_A_NAME:
        start -= 1
    before = tokens[start - 1] if start else ""
    after = tokens[end] if end < len(tokens) else ""
    is_last = not after or (after[0] in ".!?" and end + 1 == len(tokens))
    if is_word(after) or (is_word(before) and not (is_last and tokens[start] in {"you", "u"})):
        return None
    if not before:
        return None if is_last else Edit(start, end + 1)
    if after == _CLOSERS.get(before) or (before == after and before in "—–--"):
        return Edit(start - 1, end + 1)
    if is_word(before):
        return Edit(start, end)
    return None if before in "\"'" else Edit(start - 1, end)


def _modifier(tokens: Sequence[str], start: int, end: int) -> Edit | None:
    """Emphasis, as in "fucking late", "what the hell" and "slow as shit", or an insult in front of its noun."""
    before = tokens[start - 1] if start else ""
    after = tokens[end] if end < len(tokens) else ""
    if end - start == 1 and tokens[start] in _EXPLETIVES and start > 1 and before in {"the", "as"} and after != "of":
        return Edit(start - 1, end)
    if not is_word(after):
        return None
    if grammar.INTENSIFIERS.issuperset(tokens[start:end]):
        return Edit(start, end) if after not in grammar.PERSONS | grammar.PREPOSITIONS | grammar.POSSESSIVES else None
    describes_noun = grammar.is_rude_adjective(tokens[end - 1]) and after not in grammar.FUNCTION_WORDS
    return Edit(start, end) if describes_noun and before in grammar.DETERMINERS else None
