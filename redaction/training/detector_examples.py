"""Each source's sentences in the one shape that the detector learns from."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

import regex

from redaction.detection.lexicon import covered, shipped_lexicon
from redaction.detection.model import SENTENCE_LABELS
from redaction.text import grammar
from redaction.text.tokens import is_word
from redaction.training import corpora
from redaction.training.written import Marked

UNKNOWN = -1
_VIOLENCE = regex.compile(
    r"(?:kill|murder|shoot|shot|stab|hang|beat|punch|kick|slap|burn|hurt|rape|execut|bomb|smash|break|destroy)\w*"
    r"|die[ds]?|dead|death|bullet|gun"
)
_SEX = regex.compile(r"sex\w*|suck\w*|dick|cock|pussy|tits|cum|naked|nudes")
_LONGEST_TRUSTED_SPAN = 5


@dataclass(frozen=True)
class Example:
    """Labels are 1, 0, or UNKNOWN where the source doesn't tell."""

    tokens: tuple[str, ...]
    token_labels: tuple[int, ...]
    sentence_labels: tuple[int, ...]
    highlights: tuple[int, ...] = ()
    """Which tokens the Toxic Spans annotators marked, for their sentences only."""


def labelled(label: str, marked: Marked) -> Example:
    """A sentence whose kind and offending words are all known. An insult may or may not be bare abuse."""
    offending = marked.offending | certain(marked.tokens) if label != "clean" else frozenset()
    *grave, is_bare = (int(label == name) for name in SENTENCE_LABELS[1:])
    return Example(
        marked.tokens,
        tuple(int(index in offending) for index in range(len(marked.tokens))),
        (int(label != "clean"), *grave, UNKNOWN if label == "insult" or any(grave) else is_bare),
    )


def offensive(tokens: tuple[str, ...], marked: Iterable[int] = ()) -> Example:
    """A real offensive sentence. Its listed and marked words offend, and its other content words might."""
    offending = {*marked, *covered(shipped_lexicon().find(tokens))}
    labels = tuple(
        1 if index in offending else UNKNOWN if is_word(token) and token not in grammar.FUNCTION_WORDS else 0
        for index, token in enumerate(tokens)
    )
    return Example(tokens, labels, (1, *(UNKNOWN if raised else 0 for raised in subjects(tokens)), UNKNOWN))


def whole_comment(label: str, tokens: tuple[str, ...]) -> Example:
    """Its kind is known, but not which of its words offend."""
    example = labelled(label, Marked(tokens, frozenset()))
    return example if label == "clean" else replace(example, token_labels=offensive(tokens).token_labels)


def not_grave(tokens: tuple[str, ...]) -> Example:
    """A real comment that may be rude, but whose subject leaves no room for a threat or an attack."""
    return Example(tokens, (UNKNOWN,) * len(tokens), (UNKNOWN, 0, 0, 0, UNKNOWN))


def civil(tokens: tuple[str, ...]) -> Example:
    return Example(tokens, (0,) * len(tokens), (0,) * len(SENTENCE_LABELS))


def unlisted(sentences: Iterable[tuple[str, ...]]) -> list[Example]:
    """Sentences taken for civil, less those with a listed word."""
    return [civil(tokens) for tokens in sentences if any(map(is_word, tokens)) and not shipped_lexicon().find(tokens)]


def from_toxic_spans(text: str, offsets: set[int]) -> Iterator[Example]:
    for sentence in corpora.sentences(text):
        tokens = tuple(token.text for token in sentence)
        marked = {at for at, token in enumerate(sentence) if token.start in offsets}
        abusive = {at for at in marked if not grammar.names_group(tokens[at])}
        if abusive:
            example = offensive(tokens, abusive if len(marked) <= _LONGEST_TRUSTED_SPAN else ())
        elif offsets and not marked and unlisted([tokens]):
            example = civil(tokens)
        else:
            example = Example(tokens, (UNKNOWN,) * len(tokens), (UNKNOWN,) * len(SENTENCE_LABELS))
        yield replace(example, highlights=tuple(int(at in abusive) for at in range(len(tokens))))


def subjects(tokens: Sequence[str]) -> tuple[bool, bool, bool]:
    """Whether the sentence speaks of violence, of a group, and of sex."""
    slurs = any(hit.entry.declined for hit in shipped_lexicon().find(tokens))
    return (
        any(map(_VIOLENCE.fullmatch, tokens)),
        slurs or any(map(grammar.names_group, tokens)),
        any(map(_SEX.fullmatch, tokens)),
    )


def certain(tokens: Sequence[str]) -> set[int]:
    return covered(hit for hit in shipped_lexicon().find(tokens) if not hit.entry.ambiguous)
