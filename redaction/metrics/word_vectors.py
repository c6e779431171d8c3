"""A vector for each word: from the user's GloVe file or, in its place, from a transformer's input layer."""

import hashlib
from collections.abc import Collection, Iterator
from itertools import islice
from pathlib import Path
from typing import Protocol

import numpy as np
from numpy.typing import NDArray
from safetensors import safe_open
from tokenizers import Tokenizer

from redaction.config import Config
from redaction.errors import ModelError
from redaction.models.hub import base_model_folder

Vector = NDArray[np.float32]
_LINES_HASHED = 100


class WordVectors(Protocol):
    signature: str

    def of(self, words: Collection[str]) -> dict[str, Vector]:
        """A word that has no vector is left out."""


class GloveFile:
    """A word and its numbers on each line. Such files run to gigabytes, so only the words asked for are kept."""

    def __init__(self, path: Path) -> None:
        self._path = path
        head = list(islice(self._lines(), _LINES_HASHED))
        if not head:
            raise ModelError(f"REPHRAIN_WORD_VECTORS names {path}, which holds no vectors.")
        number, _, first = head[0]
        self._size = len(self._vector(number, first))
        digest = hashlib.sha256(repr((head, path.stat().st_size)).encode()).hexdigest()[:8]
        self.signature = f"vectors:{path.name}|dim:{self._size}|sha:{digest}"

    def of(self, words: Collection[str]) -> dict[str, Vector]:
        wanted = {word.encode(errors="replace"): word for word in words}
        found = {}
        for number, word, numbers in self._lines():
            if not wanted:
                break
            # More fields mean a phrase that only starts with the word, as in the largest GloVe file.
            if word in wanted and len(numbers.split()) <= self._size:
                found[wanted.pop(word)] = vector = self._vector(number, numbers)
                if len(vector) < self._size:
                    raise ModelError(f"Line {number} of {self._path} has {len(vector)} numbers, not {self._size}.")
        return found

    def _lines(self) -> Iterator[tuple[int, bytes, bytes]]:
        try:
            with self._path.open("rb") as lines:
                for number, line in enumerate(lines, start=1):
                    fields = line.removeprefix(b"\xef\xbb\xbf").split(maxsplit=1)
                    # word2vec and fastText start with the numbers of words and of dimensions.
                    if len(fields) == 2 and not (number == 1 and fields[0].isdigit() and fields[1].strip().isdigit()):
                        yield number, fields[0], fields[1]
        except OSError as error:
            raise ModelError(f"REPHRAIN_WORD_VECTORS names {self._path}, which can't be read: {error}") from error

    def _vector(self, number: int, numbers: bytes) -> Vector:
        try:
            return np.asarray_chkfinite([float(value) for value in numbers.split()], dtype=np.float32)
        except ValueError:
            raise ModelError(
                f"Line {number} of {self._path} is not a word and its numbers. Word vectors must be plain text,"
                " as GloVe's are once unzipped."
            ) from None


class InputEmbeddings:
    """A word's vector is the mean of its pieces', before any context is mixed in."""

    def __init__(self, config: Config) -> None:
        folder = base_model_folder(config.meaning_model, config)
        try:
            self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
            with safe_open(folder / "model.safetensors", framework="numpy") as weights:
                names = weights.keys()
                self._table = weights.get_tensor(next(key for key in names if key.endswith("word_embeddings.weight")))
        except Exception as error:
            raise ModelError(
                f"No word vectors could be read from {config.meaning_model} ({error!r})."
                " Set REPHRAIN_WORD_VECTORS to a GloVe file."
            ) from error
        self._tokenizer.no_padding()
        name = Path(config.meaning_model).name
        self.signature = f"vectors:{name}-input-embeddings|substitute-for:glove|dim:{self._table.shape[1]}"

    def of(self, words: Collection[str]) -> dict[str, Vector]:
        pieces = {word: self._tokenizer.encode(word, add_special_tokens=False).ids for word in words}
        return {word: self._table[ids].mean(axis=0, dtype=np.float32) for word, ids in pieces.items() if ids}


def word_vectors(config: Config) -> WordVectors:
    return GloveFile(config.word_vectors) if config.word_vectors else InputEmbeddings(config)
