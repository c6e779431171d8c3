"""What the rewriter reads, in training and in use: plain lower-case text around the offence, which is in braces."""

from collections.abc import Collection, Sequence

from redaction.text.tokens import spell_out

# Tokens of context on each side of the offence. Copying out the rest of a long sentence would only cost time.
_CONTEXT = 6


def window(tokens: Sequence[str], offending: Collection[int]) -> tuple[int, int]:
    """The range of a sentence's tokens that the rewriter is shown."""
    return max(0, min(offending) - _CONTEXT), min(len(tokens), max(offending) + 1 + _CONTEXT)


def prompt(tokens: Sequence[str], offending: Collection[int] = (), *, courteous: bool = False) -> str:
    """`courteous` asks for more than the lightest edit that would do."""
    marked = ["politely", "|"] if courteous else []
    for index, token in enumerate(tokens):
        if index in offending and index - 1 not in offending:
            marked.append("{")
        marked.append(token)
        if index in offending and index + 1 not in offending:
            marked.append("}")
    # With a space in front, a word has the same pieces at the start of a sentence as inside one.
    return " " + spell_out(marked)
