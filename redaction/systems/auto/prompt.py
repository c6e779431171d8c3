"""What the rewriter reads, in training and in use: a plain lower-case sentence with its offence in braces."""

from collections.abc import Collection, Sequence

from redaction.text.tokens import spell_out


def prompt(tokens: Sequence[str], offending: Collection[int] = ()) -> str:
    marked = []
    for index, token in enumerate(tokens):
        if index in offending and index - 1 not in offending:
            marked.append("{")
        marked.append(token)
        if index in offending and index + 1 not in offending:
            marked.append("}")
    # With a space in front, a word has the same pieces at the start of a sentence as inside one.
    return " " + spell_out(marked)
