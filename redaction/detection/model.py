"""The span model: how likely each sentence is to offend, in what way, and through which words.

It reads a comment whole, so "Shame if it burned" is judged beside "Nice house".
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, chain, pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np
from safetensors import SafetensorError
from safetensors.numpy import load_file
from tokenizers import Encoding

from redaction.config import Config
from redaction.errors import ModelError
from redaction.models.encoder import Encoder, Floats
from redaction.models.lanes import lanes
from redaction.results import Harm

HEADS_FILE = "heads.safetensors"
# The first release's detector has the first five of these, and the first two of the next.
SENTENCE_LABELS = (
    "offensive",
    Harm.THREAT,
    Harm.GROUP_ATTACK,
    Harm.SEXUAL_HARASSMENT,
    "abuse",
    Harm.INSULT,
    Harm.PROFANITY,
    Harm.SCORN,
    Harm.SELF_HARM,
    Harm.PERSONAL_DETAILS,
)
TOKEN_LABELS = ("offends", "stands out", "reported", "harmless")
MAX_PIECES = 512
# In characters. No character makes more than one piece, so no sentence can push the next out of the model's reach.
_WINDOW, _LEAD_IN = 400, 100
_WINDOWS_IN_MEMORY = 256
_FIRST_RELEASE_HARMS = (Harm.THREAT, Harm.GROUP_ATTACK, Harm.SEXUAL_HARASSMENT)
_ONLY_A_SUSPICION = 0.3

Words = tuple[str, ...]


class Window(NamedTuple):
    """Sentences that are read together. The first `lead_in` of them belong to the window before."""

    sentences: tuple[Words, ...]
    lead_in: int = 0

    @property
    def words(self) -> list[str]:
        return list(chain(*self.sentences))

    @property
    def ranges(self) -> list[tuple[int, int]]:
        """Where its own sentences lie among its words."""
        return list(pairwise(accumulate(map(len, self.sentences), initial=0)))[self.lead_in :]


@dataclass(frozen=True)
class Prediction:
    """Probabilities for one sentence. The lists have one for each of its tokens."""

    offensive: float
    """That it offends by more than scorn."""
    abuse: float
    """That the sentence is nothing but abuse."""
    harms: dict[Harm, float]
    tokens: list[float]
    """That the token offends, and so has to change."""
    highlights: list[float]
    """That a reader would point to the token, if asked what makes the comment offensive."""
    reported: list[float]
    """That the token is someone else's abuse, as in "he called me an idiot"."""
    harmless: list[float]
    """That the token is an insult denied, or a mild one about the author."""


def windows(sentences: Sequence[Words]) -> Iterator[Window]:
    start = 0
    while start < len(sentences):
        end, size = start + 1, _size(sentences[start])
        while end < len(sentences) and (size := size + _size(sentences[end])) <= _WINDOW:
            end += 1
        lead_in = int(start > 0 and _size(sentences[start - 1]) <= _LEAD_IN)
        yield Window(tuple(sentences[start - lead_in : end]), lead_in)
        start = end


class SpanModel:
    def __init__(self, config: Config) -> None:
        folder = Path(config.detector)
        try:
            heads = load_file(folder / HEADS_FILE)
        except (OSError, SafetensorError) as error:
            raise ModelError(
                f"There is no working detector in {folder}: {error}. `rephrain train detector` makes one."
            ) from error
        self._sentence_head = _Head(heads, "sentence_head", len(SENTENCE_LABELS))
        self._token_head = _Head(heads, "token_head", len(TOKEN_LABELS))
        self._is_first_release = len(heads["sentence_head.bias"]) < len(SENTENCE_LABELS)
        self._encoder = Encoder(folder, config, MAX_PIECES, lanes=lanes())

    def predict(self, passages: Sequence[Sequence[Words]]) -> list[list[Prediction]]:
        """For each sentence of each passage."""
        split = [list(windows(passage)) for passage in passages]
        known = (self._read_as_first_release if self._is_first_release else self._read)(list(chain(*split)))
        return [[prediction for window in some for prediction in known[window]] for some in split]

    def _read_as_first_release(self, asked: Sequence[Window]) -> dict[Window, list[Prediction]]:
        """That detector judges a sentence alone, and takes a window for one long sentence."""
        parts = {one: [Window((words,)) for words in one.sentences[one.lead_in :]] for one in asked}
        wholes = {one: Window((tuple(one.words),)) for one in asked}
        known = self._read([*chain(*parts.values()), *wholes.values()])
        return {one: [_on_our_scale(known[part][0], known[wholes[one]][0]) for part in parts[one]] for one in asked}

    def _read(self, asked: Iterable[Window]) -> dict[Window, list[Prediction]]:
        distinct, known = list(dict.fromkeys(asked)), {}
        for start in range(0, len(distinct), _WINDOWS_IN_MEMORY):
            some = distinct[start : start + _WINDOWS_IN_MEMORY]
            for window, encoded in zip(some, self._encoder.encode([one.words for one in some]), strict=True):
                known[window] = list(self._apply_heads(window, *encoded))
        return known

    def _apply_heads(self, window: Window, encoding: Encoding, states: Floats) -> Iterator[Prediction]:
        word_of = np.array([-1 if word is None else word for word in encoding.word_ids])
        # The extra row takes the two pieces that frame the window.
        by_word = np.zeros((len(window.words) + 1, len(TOKEN_LABELS)))
        np.maximum.at(by_word, word_of, self._token_head(states))
        for start, end in window.ranges:
            own = states[(word_of < 0) | ((start <= word_of) & (word_of < end))]
            pooled = np.concatenate([own.mean(axis=0), own.max(axis=0)])
            found = dict(zip(SENTENCE_LABELS, self._sentence_head(pooled).tolist(), strict=True))
            harms = {harm: found[harm] for harm in Harm}
            yield Prediction(found["offensive"], found["abuse"], harms, *by_word[start:end].T.tolist())


class _Head:
    """A linear layer. A label that the detector never learned gets the probability 0."""

    def __init__(self, heads: dict[str, Floats], name: str, labels: int) -> None:
        missing = labels - len(heads[f"{name}.bias"])
        self.weight = np.pad(heads[f"{name}.weight"], [(0, missing), (0, 0)])
        self.bias = np.pad(heads[f"{name}.bias"], (0, missing), constant_values=-np.inf)

    def __call__(self, states: Floats) -> Floats:
        probabilities: Floats = (1 + np.tanh((states @ self.weight.T + self.bias) / 2)) / 2
        return probabilities


def _on_our_scale(alone: Prediction, in_context: Prediction) -> Prediction:
    """The first release's grave harms are not calibrated. They count in a sentence that offends, from about 0.8."""
    harms = {
        harm: min(alone.offensive, max(alone.harms[harm] ** 3, min(2 * in_context.harms[harm], _ONLY_A_SUSPICION)))
        for harm in _FIRST_RELEASE_HARMS
    }
    return replace(alone, harms=alone.harms | harms)


def _size(sentence: Words) -> int:
    return sum(map(len, sentence)) + len(sentence)
