"""The span model: how likely a sentence is to offend, in what way, and through which words."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from safetensors import SafetensorError
from safetensors.numpy import load_file
from tokenizers import Encoding

from redaction.config import Config
from redaction.errors import ModelError
from redaction.models.encoder import Encoder, Floats

HEADS_FILE = "heads.safetensors"
SENTENCE_LABELS = ("offensive", "threat", "group", "sexual", "abuse")
TOKEN_LABELS = ("offends", "stands out")
MAX_PIECES = 512
_SENTENCES_IN_MEMORY = 256


@dataclass(frozen=True)
class Prediction:
    """Probabilities. `offensive` is calibrated, and the lists have one for each token of the sentence."""

    offensive: float
    threat: float
    group: float
    sexual: float
    abuse: float
    """That the sentence is nothing but abuse."""
    tokens: list[float]
    """That the token offends, and so has to change."""
    highlights: list[float]
    """That a reader would point to the token, if asked what makes the comment offensive."""


class SpanModel:
    def __init__(self, config: Config) -> None:
        folder = Path(config.detector)
        try:
            self._heads = load_file(folder / HEADS_FILE)
        except (OSError, SafetensorError) as error:
            raise ModelError(
                f"There is no working detector in {folder}: {error}. `rephrain train detector` makes one."
            ) from error
        self._encoder = Encoder(folder, config, MAX_PIECES)

    def predict(self, sentences: Sequence[Sequence[str]]) -> list[Prediction]:
        predictions = []
        for start in range(0, len(sentences), _SENTENCES_IN_MEMORY):
            some = sentences[start : start + _SENTENCES_IN_MEMORY]
            for tokens, (encoding, states) in zip(some, self._encoder.encode(some), strict=True):
                predictions.append(self._apply_heads(len(tokens), encoding, states))
        return predictions

    def _apply_heads(self, length: int, encoding: Encoding, states: Floats) -> Prediction:
        pooled = np.concatenate([states.mean(axis=0), states.max(axis=0)])
        offensive, threat, group, sexual, abuse = self._probabilities("sentence_head", pooled).tolist()
        tokens, highlights = [0.0] * length, [0.0] * length
        pieces = self._probabilities("token_head", states).tolist()
        for word, (offends, stands_out) in zip(encoding.word_ids, pieces, strict=True):
            if word is not None:
                tokens[word], highlights[word] = max(tokens[word], offends), max(highlights[word], stands_out)
        return Prediction(offensive, threat, group, sexual, abuse, tokens, highlights)

    def _probabilities(self, head: str, states: Floats) -> Floats:
        logits = states @ self._heads[f"{head}.weight"].T + self._heads[f"{head}.bias"]
        probabilities: Floats = 1 / (1 + np.exp(-logits))
        return probabilities
