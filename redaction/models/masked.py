"""RoBERTa as a masked language model. CTranslate2 runs its encoder, and has no such head, so NumPy runs that."""

import math
from collections.abc import Callable, Sequence

import ctranslate2
import numpy as np
from safetensors.numpy import load_file

from redaction.config import Config
from redaction.errors import ModelError
from redaction.models.encoder import Floats, hidden_states
from redaction.models.runtime import load
from redaction.models.store import MASKED_HEAD, converted_model

MASK = "<mask>"
_MAX_PIECES = 510
_EPSILON = 1e-5


class MaskedModel:
    def __init__(self, name: str, config: Config, is_allowed: Callable[[str, bool], bool]) -> None:
        """`is_allowed` is given a word piece, with its space in front if it has one, and whether it opens a text."""
        folder = converted_model(name, config)
        if not (folder / MASKED_HEAD).is_file():
            raise ModelError(f"The model {name} can't fill masks: it must be a RoBERTa model.")
        self._model, self._tokenizer = load(ctranslate2.Encoder, folder, config)
        self._tokenizer.enable_truncation(_MAX_PIECES)
        head = load_file(folder / MASKED_HEAD)
        texts = self._tokenizer.decode_batch([[piece] for piece in range(len(head["bias"]))])
        allowed = np.array([[is_allowed(text, opens) for text in texts] for opens in (False, True)])
        pieces = np.flatnonzero(allowed.any(axis=0))
        self._bans = np.where(allowed[:, pieces], 0, -np.inf).astype(np.float32)
        self._choices = [texts[piece] for piece in pieces]
        head["decoder.weight"], head["bias"] = head["decoder.weight"][pieces], head["bias"][pieces]
        self._head = {key: value.astype(np.float32) for key, value in head.items()}

    def predict(self, texts: Sequence[str | tuple[str, str]]) -> list[list[str]]:
        """The likeliest allowed piece for each mask of each text, or pair of texts with a separator between."""
        if not texts:
            return []
        encodings = self._tokenizer.encode_batch(list(texts))
        mask = self._tokenizer.token_to_id(MASK)
        places = [[at for at, piece in enumerate(encoding.ids) if piece == mask] for encoding in encodings]
        states = hidden_states(self._model, [encoding.ids for encoding in encodings])
        logits = self._logits(np.concatenate([own[at] for own, at in zip(states, places, strict=True)]))
        opens = [one.special_tokens_mask[at - 1] for one, own in zip(encodings, places, strict=True) for at in own]
        best = iter((logits + self._bans[opens]).argmax(axis=1))
        return [[self._choices[next(best)] for _ in own] for own in places]

    def _logits(self, states: Floats) -> Floats:
        head = self._head
        hidden = states @ head["dense.weight"].T + head["dense.bias"]
        hidden = hidden * (1 + np.tanh(math.sqrt(2 / math.pi) * (hidden + 0.044715 * hidden**3))) / 2
        hidden = (hidden - hidden.mean(axis=1, keepdims=True)) / np.sqrt(hidden.var(axis=1, keepdims=True) + _EPSILON)
        hidden = hidden * head["layer_norm.weight"] + head["layer_norm.bias"]
        logits: Floats = hidden @ head["decoder.weight"].T + head["bias"]
        return logits
