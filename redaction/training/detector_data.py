"""The detector's training examples: sentences from every source, in one shape and a fixed mix."""

import random
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import regex

from redaction.detection.lexicon import covered, shipped_lexicon
from redaction.detection.model import SENTENCE_LABELS
from redaction.text import grammar
from redaction.text.sentences import split_sentences
from redaction.text.tokens import Token, is_word, plain_tokens, tokenize, visible
from redaction.training import corpora, written
from redaction.training.paradetox import careful_pairs, rude_words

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


@dataclass(frozen=True)
class Pool:
    examples: list[Example]
    per_epoch: int


def load_pools(data: Path) -> dict[str, Pool]:
    rude = rude_words(data)
    people, ours = list(careful_pairs(data, rude)), list(written.pairs())
    tweets = [(plain_tokens(text), offends) for text, offends in corpora.davidson(data)]
    wiki = _unlisted(sentence for text in corpora.civil_wiki_talk(data) for sentence in _plain_sentences(text))
    reddit = _unlisted(sentence for text in corpora.goemotions(data)[::2] for sentence in _plain_sentences(text))
    # GoEmotions has no offence labels, so a sentence with a rude word can't be taken for civil.
    reddit = [example for example in reddit if rude.isdisjoint(example.tokens)]
    spans = list(_toxic_span_examples(data))
    examples = [_written(label, marked) for label, marked in written.sentences()]
    pools = {
        "written": (examples, len(examples)),
        "written sources": ([_written("insult", pair.source) for pair in ours], 1600),
        "written rewrites": ([_civil(pair.rewrite) for pair in ours], 1600),
        "ParaDetox sources": ([_offensive(pair.source.tokens, pair.source.offending) for pair in people], 1200),
        "ParaDetox rewrites": ([_civil(pair.rewrite) for pair in people], 1200),
        "unrewritable": ([_offensive(plain_tokens(text)) for text in corpora.unrewritable(data)], 1000),
        "toxic spans": ([example for example in spans if example.sentence_labels[0]], 4200),
        "beside toxic spans": ([example for example in spans if not example.sentence_labels[0]], 1300),
        # Davidson's labels lean against dialect, so a tweet counts as offensive only if it holds a listed word.
        "offensive tweets": ([_offensive(t) for t, offends in tweets if offends and shipped_lexicon().find(t)], 700),
        "civil tweets": ([_civil(t) for t, offends in tweets if not offends and not _certain(t)], 1200),
        "Wikipedia": (wiki, 3600),
        "Reddit": (reddit, 3600),
        "civil on touchy subjects": ([example for example in wiki + reddit if any(_subjects(example.tokens))], 1600),
    }
    return {
        name: Pool([example for example in dict.fromkeys(pool) if example.tokens], share)
        for name, (pool, share) in pools.items()
    }


def draw_epoch(pools: dict[str, Pool], rng: random.Random) -> list[Example]:
    drawn = [
        example
        for pool in pools.values()
        for example in rng.sample(pool.examples, min(pool.per_epoch, len(pool.examples)))
    ]
    # Only written examples show threats and attacks. Set among real talk, their style is no clue to their label.
    talk = [example.tokens for example in pools["Reddit"].examples if len(example.tokens) <= 12]
    grave = [example for example in pools["written"].examples if any(example.sentence_labels[1:])]
    others = rng.sample(pools["written"].examples, len(grave) // 2)
    return drawn + [_amid(example, rng.choice(talk), rng) for example in grave + others]


def _amid(example: Example, talk: tuple[str, ...], rng: random.Random) -> Example:
    joint = rng.choice([(), (",",), ("and",), ("but",), ("...",)])
    first, second = rng.sample([example, _civil(talk)], 2)
    kept = len(first.tokens) - (not is_word(first.tokens[-1]))
    return Example(
        first.tokens[:kept] + joint + second.tokens,
        first.token_labels[:kept] + (0,) * len(joint) + second.token_labels,
        example.sentence_labels,
    )


def _toxic_span_examples(data: Path) -> Iterator[Example]:
    for text, offsets in corpora.toxic_spans(data):
        for sentence in _sentences(text) if offsets else ():
            tokens = tuple(token.text for token in sentence)
            marked = {at for at, token in enumerate(sentence) if token.start in offsets}
            abusive = {at for at in marked if not grammar.names_group(tokens[at])}
            if abusive:
                yield _offensive(tokens, abusive if len(marked) <= _LONGEST_TRUSTED_SPAN else None)
            elif not marked:
                yield from _unlisted([tokens])


def _written(label: str, marked: written.Marked) -> Example:
    offending = marked.offending | _certain(marked.tokens) if label != "clean" else frozenset()
    return Example(
        marked.tokens,
        tuple(int(index in offending) for index in range(len(marked.tokens))),
        (int(label != "clean"), *(int(label == name) for name in SENTENCE_LABELS[1:])),
    )


def _offensive(tokens: tuple[str, ...], marked: Iterable[int] | None = None) -> Example:
    """A real offensive sentence. Without marks, its listed words offend and its other content words might."""
    if marked is None:
        offending = covered(shipped_lexicon().find(tokens))
        rest = [UNKNOWN if is_word(token) and token not in grammar.FUNCTION_WORDS else 0 for token in tokens]
    else:
        offending = {*marked, *_certain(tokens)}
        rest = [UNKNOWN if shipped_lexicon().lists(token) else 0 for token in tokens]
    labels = tuple(1 if index in offending else label for index, label in enumerate(rest))
    return Example(tokens, labels, (1, *(UNKNOWN if raised else 0 for raised in _subjects(tokens))))


def _subjects(tokens: Sequence[str]) -> tuple[bool, bool, bool]:
    """Whether the sentence speaks of violence, of a group, and of sex."""
    slurs = any(hit.entry.declined for hit in shipped_lexicon().find(tokens))
    return (
        any(map(_VIOLENCE.fullmatch, tokens)),
        slurs or any(map(grammar.names_group, tokens)),
        any(map(_SEX.fullmatch, tokens)),
    )


def _civil(tokens: tuple[str, ...]) -> Example:
    return Example(tokens, (0,) * len(tokens), (0,) * len(SENTENCE_LABELS))


def _unlisted(sentences: Iterable[tuple[str, ...]]) -> list[Example]:
    return [_civil(tokens) for tokens in sentences if any(map(is_word, tokens)) and not shipped_lexicon().find(tokens)]


def _certain(tokens: Sequence[str]) -> set[int]:
    return covered(hit for hit in shipped_lexicon().find(tokens) if not hit.entry.ambiguous)


def _sentences(text: str) -> list[list[Token]]:
    return [visible(sentence) for sentence in split_sentences(text, tokenize(text))]


def _plain_sentences(text: str) -> list[tuple[str, ...]]:
    return [tuple(token.text for token in sentence) for sentence in _sentences(text)]
