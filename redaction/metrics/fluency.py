"""Fluency: how naturally a rewrite reads, compared with the author's own wording."""

import math
from collections.abc import Sequence

import ctranslate2

from redaction.config import Config
from redaction.metrics.change import Change
from redaction.models.runtime import load
from redaction.models.store import converted_model
from redaction.text.diff import changed_ranges
from redaction.text.tokens import is_word, spell_out

_TOKENS_BEFORE, _TOKENS_AFTER = 7, 3
_MAX_PIECES = 256
# In nats: a new word is free up to the first surprise, and a rewrite that costs the second scores one half.
_ORDINARY_SURPRISE = 8.0
_HALF_FLUENT = 7.0
_SOFTNESS = 2.0


class Fluency:
    """Asks a language model how much more surprising the author's other words become, and how odd the new ones are.

    Plain perplexity would score the author's typos and rare words, which no rewrite can help.
    """

    def __init__(self, config: Config) -> None:
        self._model, self._tokenizer = load(
            ctranslate2.Generator, converted_model(config.fluency_model, config), config
        )

    def score(self, changes: Sequence[Change]) -> list[float]:
        excerpts = [_excerpts(change) for change in changes]
        texts = list(dict.fromkeys(text for pair in excerpts for text in pair))
        pieces = [self._tokenizer.encode(text, add_special_tokens=False).tokens[:_MAX_PIECES] for text in texts]
        results = self._model.score_batch(pieces, max_batch_size=256, batch_type="tokens")
        scored = dict(zip(texts, results, strict=True))
        costs = [_cost(scored[before], scored[after]) for before, after in excerpts]
        return [1 / (1 + math.exp(min(50.0, (cost - _HALF_FLUENT) / _SOFTNESS))) for cost in costs]


def _excerpts(change: Change) -> tuple[str, str]:
    """Both sides around what changed. Each gets an ending, so that a sentence left hanging shows."""
    before, after = (
        (*side, ".") if not side or is_word(side[-1]) else side for side in (change.source, change.rewrite)
    )
    ranges = changed_ranges(before, after) or [(0, 0, 0, 0)]
    start = max(0, ranges[0][0] - _TOKENS_BEFORE)
    return (
        _as_prose(before[start : ranges[-1][1] + _TOKENS_AFTER]),
        _as_prose(after[start : ranges[-1][3] + _TOKENS_AFTER]),
    )


def _as_prose(tokens: Sequence[str]) -> str:
    # The first piece gets no score, so a dash takes that place.
    return "- " + spell_out([token.capitalize() if token.partition("'")[0] == "i" else token for token in tokens])


def _cost(before: ctranslate2.ScoringResult, after: ctranslate2.ScoringResult) -> float:
    old, new = list(before.log_probs), list(after.log_probs)
    cost = sum(old) - sum(new)
    for old_start, old_end, new_start, new_end in changed_ranges(before.tokens, after.tokens):
        cost -= sum(old[old_start:old_end])
        cost += sum(max(log_probability, -_ORDINARY_SURPRISE) for log_probability in new[new_start:new_end])
    return float(cost)
