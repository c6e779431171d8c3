"""The recipe for the tagger: Stanza's own network, made small, on the universal tags of the English Web Treebank."""

import gzip
import random
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import torch
from stanza import Document
from stanza.models import tagger as stanza_tagger
from stanza.models.pos.data import Dataset
from stanza.models.pos.trainer import Trainer, unpack_batch

from redaction.config import Config
from redaction.systems.tran.tagger import WEIGHTS, Tagger
from redaction.training.corpora import existing
from redaction.training.loop import fit, length_batches

_SETTINGS = (
    "--shorthand en_ewt --lang en --no_pretrain --share_hid --word_emb_dim 64 --word_cutoff 2 --char_emb_dim 32"
    " --char_hidden_dim 128 --transformed_dim 96 --hidden_dim 96 --deep_biaff_hidden_dim 96 --dropout 0.2"
    " --word_dropout 0.05 --augment_nopunct 0 --batch_size 256"
).split()
_EPOCHS = 8
_BATCH_SIZE = 32
# Comments often have no capitals, and the treebank nearly always does.
_SHARE_IN_LOWER_CASE = 0.15

Tagged = tuple[tuple[str, str], ...]


def train_tagger(data: Path, output: Path, config: Config, *, device: str, limit: int | None = None) -> float:
    """Write the tagger to `output`, and return the share of the development words that it tags right."""
    rng = random.Random(0)
    torch.manual_seed(0)
    development = list(_treebank(data / "ewt/dev.conllu.gz"))
    sentences = [
        tuple((word.lower(), tag) for word, tag in sentence) if rng.random() < _SHARE_IN_LOWER_CASE else sentence
        for sentence in _treebank(data / "ewt/train.conllu.gz", as_typed=True)
    ][:limit]
    settings = stanza_tagger.parse_args(_SETTINGS)
    words = [[{"id": at, "text": word, "upos": tag} for at, (word, tag) in enumerate(row, 1)] for row in sentences]
    dataset = Dataset(Document(words), settings, None)
    trainer = Trainer(settings, dataset.vocab, device=device)
    samples = {sentence: dataset[index] for index, sentence in enumerate(sentences)}

    def loss_of(batch: Sequence[Tagged]) -> torch.Tensor:
        inputs, _, *rest = unpack_batch(dataset.collate_fn([samples[sentence] for sentence in batch]), device)
        loss: torch.Tensor = trainer.model(*inputs, *rest)[0]
        return loss

    batches = [batch for _ in range(_EPOCHS) for batch in length_batches(sentences, _BATCH_SIZE, len, rng)]
    fit(trainer.model, batches, loss_of, learning_rate=6e-3, checkpoints=config.cache / "checkpoints", name="Tagger")
    output.mkdir(parents=True, exist_ok=True)
    trainer.model.half().cpu()
    trainer.save(str(output / WEIGHTS))
    return _accuracy(Tagger(replace(config, tagger=str(output))), development)


def _accuracy(tagger: Tagger, sentences: Sequence[Tagged]) -> float:
    found = tagger.tag_words([[word for word, _ in sentence] for sentence in sentences])
    verdicts = [
        tag == guess
        for sentence, guesses in zip(sentences, found, strict=True)
        for (_, tag), guess in zip(sentence, guesses, strict=True)
    ]
    return sum(verdicts) / len(verdicts)


def _treebank(path: Path, *, as_typed: bool = False) -> Iterator[Tagged]:
    """Each sentence's words and tags. `as_typed` leaves "dont" and "gonna" whole, as they will come to the tagger."""
    for block in gzip.decompress(existing(path).read_bytes()).decode().strip().split("\n\n"):
        rows = [line.split("\t") for line in block.splitlines() if not line.startswith("#")]
        words = {int(row[0]): (row[1], row[3]) for row in rows if row[0].isdigit()}
        for row in rows:
            if as_typed and "-" in row[0] and row[1].isalpha():
                first, last = map(int, row[0].split("-"))
                words[first] = (row[1], words[first][1])
                for part in range(first + 1, last + 1):
                    del words[part]
        yield tuple(words.values())
