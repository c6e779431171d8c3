"""Making edits in the text as it was typed, so that the author's case, spacing and punctuation survive."""

from collections.abc import Sequence

import regex

from redaction.detection.analysis import Sentence
from redaction.text.edits import Edit
from redaction.text.grammar import with_capital_i
from redaction.text.tokens import Kind, Token, spell_out

_CLOSING = tuple(".,!?;:)]…")
_EMPHASIS = r"\*{1,3}|_{1,2}|~~|\|\|"
_EMPTIED_MARKUP = regex.compile(rf"({_EMPHASIS})\1|<(\w+)></\2>|\[(\w+)\]\[/\3\]|>!!<")


def restore(sentence: Sentence, edits: Sequence[Edit]) -> str:
    """The sentence's own text with `edits` made, right to left so that the offsets hold."""
    text = sentence.text
    opening = next((token for token in sentence.visible if token.kind is Kind.WORD), sentence.visible[0])
    for edit in reversed(edits):
        start, end = _range(sentence, edit)
        inside = [token for token in sentence.tokens if start <= token.start < end and token.kind is Kind.DECORATION]
        # Stress that opens inside the range and closes right after it goes with the words.
        closer = next((token for token in sentence.tokens if token.start == end), None)
        if inside and closer and _EMPTIED_MARKUP.fullmatch(sentence.as_typed(inside[-1]) + sentence.as_typed(closer)):
            inside, end = inside[:-1], closer.end
        loose = "".join(token.loose for token in sentence.visible[edit.start : edit.end])
        new = _as_author_would(sentence, edit.tokens) + "".join(map(sentence.as_typed, inside))
        if not new:
            start, end = _with_wrapping_markup(sentence, start, end)
        left, right = text[: start - sentence.start], text[end - sentence.start :]
        if start <= opening.start < end and _starts_with_capital(sentence, opening):
            new, right = (_capitalised(new), right) if new else (new, _capitalised(right))
        if loose:
            left, new, right = _with_loose_marks(left, new, right, loose)
        text = _splice(left, new, right, is_inserted=start == end) if new else _close_up(left, right)
    return text


def _range(sentence: Sentence, edit: Edit) -> tuple[int, int]:
    tokens = sentence.visible
    if edit.start < edit.end:
        return tokens[edit.start].start, tokens[edit.end - 1].end
    position = tokens[edit.start - 1].end if edit.start else tokens[0].start
    return position, position


def _with_wrapping_markup(sentence: Sentence, start: int, end: int) -> tuple[int, int]:
    before = [token for token in sentence.tokens if token.end == start and token.kind is Kind.DECORATION]
    after = [token for token in sentence.tokens if token.start == end and token.kind is Kind.DECORATION]
    if before and after and _EMPTIED_MARKUP.fullmatch(sentence.as_typed(before[0]) + sentence.as_typed(after[0])):
        return before[0].start, after[0].end
    return start, end


def _with_loose_marks(left: str, new: str, right: str, marks: str) -> tuple[str, str, str]:
    """Marks from inside a word that is gone stay with their other halves, unless nothing is left between the two."""
    if new:
        return left, new + marks, right
    if before := regex.search(rf"(?:{_EMPTIED_MARKUP.pattern})$", left + marks):
        return left[: before.start()], "", right
    if after := _EMPTIED_MARKUP.match(marks + right):
        return left, "", right[after.end() - len(marks) :]
    return (left.rstrip() + marks, "", right) if "/" in marks[:2] else (left + marks, "", right.lstrip())


def _as_author_would(sentence: Sentence, tokens: Sequence[str]) -> str:
    own = [
        token for at, token in enumerate(sentence.visible) if token.kind is Kind.WORD and at not in sentence.offending
    ]
    spellings = {token.text: sentence.as_typed(token) for token in own if token is not sentence.visible[0]}
    # A word or two in capitals may be initials. More is shouting.
    typed = " ".join(map(sentence.as_typed, own)) if len(own) > 2 else sentence.text
    words = [spellings.get(token) or (token if sentence.text.islower() else with_capital_i(token)) for token in tokens]
    text = spell_out(words).replace(" - ", "-")
    if "’" in sentence.comment:
        text = text.replace("'", "’")
    return text.upper() if typed.isupper() and len(typed) > 4 else text


def _starts_with_capital(sentence: Sentence, opening: Token) -> bool:
    return sentence.as_typed(opening)[0].isupper()


def _capitalised(text: str) -> str:
    """Leaves alone what isn't a plain lower-case word: iPhone, @name, a link."""
    return regex.sub(r"^([\s\"'(*_]*)(\p{Ll})(?=[\p{Ll}'’-]*+(?![\w@]|[.:/]+\w))", lambda m: m[1] + m[2].upper(), text)


def _splice(left: str, new: str, right: str, *, is_inserted: bool) -> str:
    if new.startswith(_CLOSING):
        left = left.rstrip()
    elif left[-1:].isalnum() or (left.endswith(_CLOSING) and right[:1].isspace() and is_inserted):
        left += " "
    if right.lstrip().startswith(_CLOSING) and new.endswith(_CLOSING):
        right = right.lstrip()
    return left + new + (" " if right[:1].isalnum() else "") + right


def _close_up(left: str, right: str) -> str:
    """Join two sides with one of the gaps that the deleted words had, or with none."""
    before, after = left.rstrip(), right.lstrip()
    left_gap, right_gap = left[len(before) :], right[: len(right) - len(after)]
    if not before or not after:
        return before + after
    if after.startswith(_CLOSING):
        return before + (right_gap if left_gap else "") + after
    if not left_gap and not before[-1].isalnum() and not before.endswith(_CLOSING):
        return before + after
    if not right_gap and not after[0].isalnum() and before[-1].isalnum():
        return before + after
    return before + (left_gap or right_gap or (" " if before[-1].isalnum() and after[0].isalnum() else "")) + after
