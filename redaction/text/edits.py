"""Reducing a rewrite to the edits that matter, so that the rest stays as the author typed it."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from redaction.text.diff import changed_ranges
from redaction.text.grammar import article_for
from redaction.text.tokens import is_word

# How many kept tokens may lie between two parts of one change, as in "[pissed] my little brother [off]".
_REACH = 3
_SPELLINGS = {"u": "you", "ur": "your", "youre": "your", "r": "are", "n": "and", "&": "and", "an": "a", "ya": "you"}


@dataclass(frozen=True)
class Edit:
    """Replace a range of a sentence's plain tokens."""

    start: int
    end: int
    tokens: tuple[str, ...] = ()

    def shifted(self, by: int) -> "Edit":
        return Edit(self.start + by, self.end + by, self.tokens)


def all_edits(source: Sequence[str], rewrite: Sequence[str], offending: Collection[int]) -> list[Edit]:
    """Every change but tidied spelling and punctuation. A question that becomes a statement changes its ending too."""
    edits = [edit for edit in _changes(source, rewrite) if _is_at(edit, offending) or _changes_words(source, edit)]
    start, ending = len(_without_ending(source)), tuple(rewrite[len(_without_ending(rewrite)) :])
    if edits and start < len(source) and ending and ("?" in source[start]) != ("?" in ending[0]):
        edits.append(Edit(start, len(source), ending))
    return edits


def real_edits(source: Sequence[str], rewrite: Sequence[str], offending: Collection[int]) -> list[Edit]:
    """The changes at or next to the `offending` tokens. Tidied spelling and punctuation don't count."""
    edits = _changes(source, rewrite)
    at_offence = [edit for edit in edits if _is_at(edit, offending)]
    return [
        edit
        for edit in edits
        if edit in at_offence
        or (
            _changes_words(source, edit)
            and any(max(edit.start - other.end, other.start - edit.end) <= _REACH for other in at_offence)
        )
    ]


def with_articles(source: Sequence[str], edits: Sequence[Edit]) -> list[Edit]:
    """`edits`, widened where the word after an "a" or "an" now needs the other one."""
    widened = list(edits)
    for index, edit in enumerate(edits):
        article = source[edit.start - 1] if edit.start else ""
        following = (*edit.tokens, *source[edit.end : edit.end + 1])
        is_kept = index == 0 or edits[index - 1].end < edit.start
        if is_kept and article in {"a", "an"} and following and article_for(following[0]) != article:
            widened[index] = Edit(edit.start - 1, edit.end, (article_for(following[0]), *edit.tokens))
    return widened


def edited(source: Sequence[str], edits: Sequence[Edit]) -> list[str]:
    tokens = list(source)
    for edit in reversed(edits):
        tokens[edit.start : edit.end] = edit.tokens
    return tokens


def _changes(source: Sequence[str], rewrite: Sequence[str]) -> list[Edit]:
    old, new = _without_ending(source), _without_ending(rewrite)
    return [
        Edit(old_start, old_end, tuple(new[new_start:new_end]))
        for old_start, old_end, new_start, new_end in changed_ranges(_keys(old), _keys(new))
    ]


def _is_at(edit: Edit, places: Collection[int]) -> bool:
    return any(edit.start <= index < edit.end for index in places)


def _changes_words(source: Sequence[str], edit: Edit) -> bool:
    """The rewriter often miscopies a word with letters that English lacks, so a change to one alone is no edit."""
    return any(map(is_word, (*source[edit.start : edit.end], *edit.tokens))) and (
        edit.start == edit.end or any(map(str.isascii, source[edit.start : edit.end]))
    )


def _without_ending(tokens: Sequence[str]) -> Sequence[str]:
    end = len(tokens)
    while end and tokens[end - 1][0] in ".!?":
        end -= 1
    return tokens[:end]


def _keys(tokens: Sequence[str]) -> list[str]:
    bare = (token.replace("'", "") or token for token in tokens)
    # "dnt" and "don't" differ in spelling alone, and so do "talkin" and "talking".
    return [_SPELLINGS.get(token, token).replace("dnt", "dont").replace("ing", "in") for token in bare]
