"""The detector's training mix: how many comments each epoch draws from each source."""

import random
from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import chain
from pathlib import Path

import regex

from redaction.detection.lexicon import shipped_lexicon
from redaction.text.tokens import is_word, plain_tokens
from redaction.training import corpora, real_comments, relabelled, written
from redaction.training.detector_examples import (
    GRAVE,
    Example,
    PublicLabels,
    civil,
    civil_comment,
    from_marked,
    from_real,
    from_toxic_spans,
    from_written,
    hateful,
    offensive,
)

_ALL = 1_000_000
_LONGEST_UNLABELLED = 500
_SHARE_SET_AMID_TALK = 0.3
_LONGEST_TALK = 16


@dataclass(frozen=True)
class Pool:
    examples: list[Example]
    per_epoch: int = _ALL


def load_pools(data: Path) -> dict[str, Pool]:
    rows = [row for row in relabelled.rows(data) if row.label != relabelled.COURTEOUS]
    marked = {(found := row.marked()).tokens: (row.label, found) for row in rows}
    public = PublicLabels(dict(corpora.toxic_spans(data)), dict(corpora.offence_kinds(data)), marked)
    tweets, forum = list(corpora.davidson(data)), list(corpora.stormfront(data))
    texts = list(corpora.comments(data))
    mended = [comment.rewrite for comment in real_comments.rewritten_among(texts) if comment.edits]
    real = {comment.text: from_real(comment, public) for comment in real_comments.labelled_among(texts)}
    unlabelled = [text for text in public.spans if text not in real and len(text) <= _LONGEST_UNLABELLED]
    read_whole = {sentence.words for example in real.values() for sentence in example.sentences}
    lone = [from_marked(*row) for words, row in marked.items() if words not in read_whole]
    tweet_words = [(plain_tokens(text), offends) for text, offends in tweets if text not in real]
    pools = {
        "real, civil": Pool([example for example in real.values() if _is_civil(example)]),
        "real, uncivil": Pool([example for example in real.values() if not _is_civil(example)]),
        "written": Pool(list(map(from_written, written.comments()))),
        "hate": Pool([hateful(text) for text, hates in forum if hates]),
        "toxic spans": Pool([from_toxic_spans(text, public) for text in unlabelled], 600),
        "relabelled, grave": Pool(list(filter(is_grave, lone))),
        "relabelled": Pool([example for example in lone if not is_grave(example)], 7000),
        # Davidson's labels lean against dialect, so a tweet counts as offensive only if it holds a listed word.
        "offensive tweets": Pool([offensive(w) for w, rude in tweet_words if rude and shipped_lexicon().find(w)], 600),
        "civil tweets": Pool([civil(w, may_scorn=True) for w, rude in tweet_words if not rude and _is_mild(w)], 1000),
        # Beside its source, each shows just what made that one rude.
        "real rewrites": Pool(list(map(civil_comment, mended)), 2500),
        **_rewrites([row for row in rows if row.label == relabelled.LIGHT]),
    }
    return {name: replace(pool, examples=[one for one in pool.examples if one.words]) for name, pool in pools.items()}


def _rewrites(rows: list[relabelled.Row]) -> dict[str, Pool]:
    """The detector checks every rewrite, so it has to know them."""
    pairs = list(written.pairs())
    half_mended = [row.marked(mended=1) for row in rows]
    return {
        "written sources": Pool([from_marked("insult", pair.source) for pair in pairs], 800),
        "written rewrites": Pool([civil(pair.rewrite, may_scorn=True) for pair in pairs], 600),
        "relabelled rewrites": Pool([civil(row.pair().rewrite, may_scorn=True) for row in rows], 1200),
        # These teach that an insult outlives the swear word beside it.
        "half rewritten": Pool([from_marked("insult", marked) for marked in half_mended if marked.offending], 500),
    }


def draw_epoch(pools: dict[str, Pool], rng: random.Random) -> list[Example]:
    drawn = {name: rng.sample(pool.examples, min(pool.per_epoch, len(pool.examples))) for name, pool in pools.items()}
    # Most grave comments here are written ones. Set among real talk, their style is no clue to their label.
    # Some of that talk is rude, or any rude sentence beside a threat would be taken for one too.
    real = drawn["real, civil"] + drawn["real, uncivil"]
    talk = [example for example in real if len(example.words) <= _LONGEST_TALK and not is_grave(example)]
    drawn["written"] = [
        _varied(_amid(example, rng.choice(talk), rng) if talk and rng.random() < _SHARE_SET_AMID_TALK else example, rng)
        for example in drawn["written"]
    ]
    return list(chain(*drawn.values()))


def is_grave(example: Example) -> bool:
    return any(example.label(harm) > 0 for harm in GRAVE.values())


def _is_civil(example: Example) -> bool:
    return not example.worst and not any(value for one in example.sentences for value in one.labels.values())


def _is_mild(words: tuple[str, ...]) -> bool:
    return all(hit.entry.ambiguous for hit in shipped_lexicon().find(words))


def _amid(example: Example, talk: Example, rng: random.Random) -> Example:
    first, second = rng.sample([example, talk], 2)
    return Example(first.sentences + second.sentences, example.worst)


def _varied(example: Example, rng: random.Random) -> Example:
    """Written comments are tidier than real ones, and all their telephone numbers are of the kind kept for fiction."""
    sentences = [replace(one, words=tuple(_other_numbers(one.words, rng))) for one in example.sentences]
    last = sentences[-1]
    if len(last.words) > 1 and not is_word(last.words[-1]) and rng.random() < 0.3:
        tokens = {name: labels[:-1] for name, labels in last.token_labels.items()}
        sentences[-1] = replace(last, words=last.words[:-1], token_labels=tokens)
    return replace(example, sentences=tuple(sentences))


def _other_numbers(words: Iterable[str], rng: random.Random) -> Iterable[str]:
    for word in words:
        is_fictional = word[0].isdigit() and regex.search(r"555|^01\d\d|^07700|^900\d", word)
        yield regex.sub(r"\d", lambda _: str(rng.randrange(10)), word) if is_fictional else word
