"""A BERT-style encoder, run in batches of like length."""

from collections.abc import Sequence
from pathlib import Path

import ctranslate2
import numpy as np
from numpy.typing import NDArray
from tokenizers import Encoding

from redaction.config import Config
from redaction.models.runtime import load

_BATCH_SIZE = 32
Floats = NDArray[np.float32]


class Encoder:
    def __init__(self, folder: Path, config: Config, max_pieces: int) -> None:
        self._model, self._tokenizer = load(ctranslate2.Encoder, folder, config)
        self._tokenizer.enable_truncation(max_pieces)

    def encode(self, sentences: Sequence[Sequence[str]]) -> list[tuple[Encoding, Floats]]:
        """For each sentence of plain tokens: its word pieces, and a vector for each piece."""
        encodings = [self._tokenizer.encode(list(tokens), is_pretokenized=True) for tokens in sentences]
        return list(zip(encodings, hidden_states(self._model, [encoding.ids for encoding in encodings]), strict=True))


def hidden_states(model: ctranslate2.Encoder, inputs: Sequence[list[int]]) -> list[Floats]:
    """The last layer's vector for each piece of each input."""
    order = sorted(range(len(inputs)), key=lambda index: len(inputs[index]))
    states: dict[int, Floats] = {}
    for start in range(0, len(order), _BATCH_SIZE):
        batch = order[start : start + _BATCH_SIZE]
        output = model.forward_batch([inputs[index] for index in batch]).last_hidden_state
        if output.device == "cuda":
            output = output.to(ctranslate2.DataType.float32).to_device(ctranslate2.Device.cpu)
        for index, rows in zip(batch, np.array(output), strict=True):
            states[index] = rows[: len(inputs[index])]
    return [states[index] for index in range(len(inputs))]
