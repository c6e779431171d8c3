"""The classifier that labels dos Santos et al.'s sentences and judges their outputs, after Davidson et al. (2017)."""

import hashlib
import json
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path

from redaction.errors import ModelError
from redaction.text.tokens import is_word, plain_tokens

WEIGHTS = "classifier.json"


def features(tokens: Sequence[str]) -> set[str]:
    """The words and pairs of words that a text holds."""
    words = [token.removesuffix("'s") for token in tokens if is_word(token)]
    return {*words, *map(" ".join, pairwise(words))}


class Classifier:
    """A logistic regression, small enough to need no library."""

    def __init__(self, folder: Path) -> None:
        try:
            stored = (folder / WEIGHTS).read_bytes()
            model = json.loads(stored)
            self._bias: float = model["bias"]
            self._weights: dict[str, float] = model["weights"]
        except (OSError, ValueError, KeyError) as error:
            raise ModelError(f"The classifier in {folder} could not be loaded: {error}") from error
        self.signature = f"model:davidson-logistic|sha:{hashlib.sha256(stored).hexdigest()[:8]}"

    def offends(self, tokens: Sequence[str]) -> bool:
        return self._bias + sum(self._weights.get(feature, 0.0) for feature in sorted(features(tokens))) > 0

    def flags(self, text: str) -> bool:
        return self.offends(plain_tokens(text))
