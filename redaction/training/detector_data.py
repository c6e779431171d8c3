"""The detector's training mix: how many sentences each epoch draws from each source."""

import random
from dataclasses import dataclass, replace
from pathlib import Path

from redaction.detection.lexicon import shipped_lexicon
from redaction.text.tokens import is_word, plain_tokens
from redaction.training import corpora, relabelled, written
from redaction.training.detector_examples import (
    UNKNOWN,
    Example,
    certain,
    civil,
    from_toxic_spans,
    labelled,
    not_grave,
    offensive,
    subjects,
    unlisted,
    whole_comment,
)
from redaction.training.paradetox import rude_words

_ALL = 1_000_000


@dataclass(frozen=True)
class Pool:
    examples: list[Example]
    per_epoch: int


def load_pools(data: Path) -> dict[str, Pool]:
    rows = list(relabelled.rows(data))
    known = {row.marked().tokens for row in rows}
    public = {
        name: ([_without_labels(example) if example.tokens in known else example for example in pool], share)
        for name, (pool, share) in _public_pools(data).items()
    }
    return {
        name: Pool([example for example in dict.fromkeys(pool) if example.tokens], share)
        for name, (pool, share) in (_model_labelled_pools(rows) | public).items()
    }


def _model_labelled_pools(rows: list[relabelled.Row]) -> dict[str, tuple[list[Example], int]]:
    ours = list(written.pairs())
    rewritten = [row for row in rows if row.label in {relabelled.LIGHT, relabelled.COURTEOUS}]
    half_mended = [row.marked(mended=1) for row in rewritten]
    return {
        "written": ([labelled(label, marked) for label, marked in written.sentences()], _ALL),
        "written comments": ([whole_comment(label, tokens) for label, tokens in written.comments()], 0),
        "written sources": ([labelled("insult", pair.source) for pair in ours], 800),
        "written rewrites": ([civil(pair.rewrite) for pair in ours], 600),
        "relabelled": (
            [labelled(row.label, row.marked()) for row in rows if row.label != relabelled.COURTEOUS],
            20_000,
        ),
        "relabelled rewrites": ([civil(row.pair().rewrite) for row in rewritten], 4500),
        # These teach that an insult outlives the swear word beside it.
        "half rewritten": ([labelled("insult", marked) for marked in half_mended if marked.offending], 600),
    }


def _public_pools(data: Path) -> dict[str, tuple[list[Example], int]]:
    rude = rude_words(data)
    tweets = [(plain_tokens(text), offends) for text, offends in corpora.davidson(data)]
    wiki = unlisted(sentence for text in corpora.civil_wiki_talk(data) for sentence in corpora.plain_sentences(text))
    reddit = unlisted(sentence for text in corpora.goemotions(data)[::2] for sentence in corpora.plain_sentences(text))
    # GoEmotions has no offence labels, so a sentence with a rude word can't be taken for civil.
    reddit = [example for example in reddit if rude.isdisjoint(example.tokens)]
    spans = [example for text, offsets in corpora.toxic_spans(data) for example in from_toxic_spans(text, offsets)]
    comments = [plain_tokens(text) for text, _ in corpora.toxic_spans(data)]
    comments += (tokens for tokens in map(plain_tokens, corpora.goemotions(data)) if shipped_lexicon().find(tokens))
    return {
        "real comments": ([not_grave(t) for t in comments if len(t) <= 45 and not any(subjects(t))], 0),
        "toxic spans": ([example for example in spans if example.sentence_labels[0] == 1], 6500),
        "unmarked in toxic spans": ([example for example in spans if example.sentence_labels[0] == UNKNOWN], 1200),
        "beside toxic spans": ([example for example in spans if example.sentence_labels[0] == 0], 1500),
        # Davidson's labels lean against dialect, so a tweet counts as offensive only if it holds a listed word.
        "offensive tweets": ([offensive(t) for t, offends in tweets if offends and shipped_lexicon().find(t)], 600),
        "civil tweets": ([civil(t) for t, offends in tweets if not offends and not certain(t)], 1500),
        "Wikipedia": (wiki, 3300),
        "Reddit": (reddit, 3300),
        "civil on touchy subjects": ([example for example in wiki + reddit if any(subjects(example.tokens))], 1600),
    }


def _without_labels(example: Example) -> Example:
    """The model's labels for this sentence are fuller, so only the annotators' highlights count."""
    return replace(
        example,
        token_labels=(UNKNOWN,) * len(example.tokens),
        sentence_labels=(UNKNOWN,) * len(example.sentence_labels),
    )


def draw_epoch(pools: dict[str, Pool], rng: random.Random) -> list[Example]:
    drawn = [
        example
        for pool in pools.values()
        for example in rng.sample(pool.examples, min(pool.per_epoch, len(pool.examples)))
    ]
    # Most threats and attacks here are written ones. Set among real talk, their style is no clue to their label.
    talk = [example.tokens for example in pools["Reddit"].examples if len(example.tokens) <= 12]
    grave = [example for example in pools["written"].examples if 1 in example.sentence_labels[1:]]
    chosen = rng.sample(grave, len(grave) // 2) + rng.sample(pools["written"].examples, len(grave) // 3)
    return drawn + [_amid(example, rng.choice(talk), rng) for example in chosen]


def draw_comments_epoch(pools: dict[str, Pool], rng: random.Random) -> list[Example]:
    """Whole comments, since a threat can lie between two sentences, with some of the usual mix."""
    usual = draw_epoch(pools, rng)
    harmless = [example for example in usual if example.sentence_labels[1:4] == (0, 0, 0) and len(example.tokens) <= 18]
    joined = [_joined(*rng.choices(harmless, k=2)) for _ in range(len(usual) // 25)]
    tweets = [example for example in pools["offensive tweets"].examples if not certain(example.tokens)]
    return [
        *pools["written comments"].examples * 3,
        *joined,
        *rng.sample(usual, len(usual) // 5),
        *rng.sample(tweets, min(len(tweets), 600)),
    ]


def draw_settling_epoch(pools: dict[str, Pool], rng: random.Random) -> list[Example]:
    """After so many threats the model sees them in real rudeness, and forgets the innocent senses of listed words."""
    usual, real = draw_epoch(pools, rng), pools["real comments"].examples
    two_senses = [example for example in pools["written"].examples if shipped_lexicon().find(example.tokens)]
    innocent = [example for example in two_senses if not example.sentence_labels[0]]
    return [
        *pools["written comments"].examples,
        *rng.sample(real, min(len(real), 2200)),
        *innocent * 3,
        *rng.sample(usual, len(usual) // 10),
    ]


def _joined(first: Example, second: Example) -> Example:
    """Without these, a second sentence would itself be a sign of a threat."""
    offends = max(first.sentence_labels[0], second.sentence_labels[0])
    return Example(first.tokens + second.tokens, first.token_labels + second.token_labels, (offends, 0, 0, 0, UNKNOWN))


def _amid(example: Example, talk: tuple[str, ...], rng: random.Random) -> Example:
    joint = rng.choice([(), (",",), ("and",), ("but",), ("...",)])
    first, second = rng.sample([example, civil(talk)], 2)
    kept = len(first.tokens) - (not is_word(first.tokens[-1]))
    return Example(
        first.tokens[:kept] + joint + second.tokens,
        first.token_labels[:kept] + (0,) * len(joint) + second.token_labels,
        example.sentence_labels,
    )
