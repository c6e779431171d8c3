"""Fluency: how naturally a rewrite reads, compared with the author's own wording."""

from collections.abc import Sequence

import ctranslate2

from redaction.config import Config
from redaction.metrics.change import Change
from redaction.models.runtime import load
from redaction.models.store import converted_model
from redaction.text.diff import changed_ranges
from redaction.text.grammar import with_capital_i
from redaction.text.tokens import is_word, spell_out

_TOKENS_BEFORE, _TOKENS_AFTER = 4, 2
_MAX_PIECES = 256
# In nats: how surprising a new piece may be, and how much more so a kept one may become, at no cost.
_ORDINARY_SURPRISE = 8.0
_HARMLESS_CHANGE = 1.0
# A rewrite that costs this many nats scores one half.
_HALF_FLUENT = 6.0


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
        return [1 / (1 + (cost / _HALF_FLUENT) ** 2) for cost in costs]


def _excerpts(change: Change) -> tuple[str, str]:
    """Both sides around what changed. Each gets an ending, so that a sentence left hanging shows."""
    before, after = (
        (*side, ".") if not side or is_word(side[-1]) else side for side in (change.source, change.rewrite)
    )
    ranges = changed_ranges(before, after) or [(0, 0, 0, 0)]
    start = max(0, ranges[0][0] - _TOKENS_BEFORE)
    return (
        _as_prose(before[start : ranges[-1][1] + _TOKENS_AFTER], start == 0),
        _as_prose(after[start : ranges[-1][3] + _TOKENS_AFTER], start == 0),
    )


def _as_prose(tokens: Sequence[str], opens_sentence: bool) -> str:
    text = spell_out([with_capital_i(token) for token in tokens])
    # The first piece gets no score, so something else takes that place.
    return "\n" + text[:1].upper() + text[1:] if opens_sentence else "... " + text


def _cost(before: ctranslate2.ScoringResult, after: ctranslate2.ScoringResult) -> float:
    """The sum of each piece's excess surprise. A piece that became likelier doesn't make up for one that broke."""
    expected = [log_probability - _HARMLESS_CHANGE for log_probability in before.log_probs]
    for old_start, old_end, new_start, new_end in reversed(changed_ranges(before.tokens, after.tokens)):
        # A new word may always be as surprising as the one it replaces.
        allowed = min([-_ORDINARY_SURPRISE, *before.log_probs[old_start:old_end]])
        expected[old_start:old_end] = [allowed] * (new_end - new_start)
    return float(sum(max(0.0, hoped - found) for hoped, found in zip(expected, after.log_probs, strict=True)))
