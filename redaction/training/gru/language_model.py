"""The recipe for the LSTM language model: it learns the clean half of dos Santos et al.'s corpus."""

import random
from pathlib import Path

import torch

from redaction.config import Config
from redaction.models.word_lstm import LstmNetwork
from redaction.models.words import save_network
from redaction.training.gru.data import BATCH_SIZE, labelled_corpus
from redaction.training.loop import fit, length_batches


def train_language_model(
    source: Path,
    output: Path,
    config: Config,
    *,
    least_uses: int,
    epochs: int,
    column: str | None = None,
    device: str = "cpu",
) -> None:
    rng = random.Random(0)
    torch.manual_seed(0)
    corpus = labelled_corpus(source, column, config, least_uses)
    sentences = [corpus.vocabulary.encode(words) for words in corpus.clean]
    network = LstmNetwork(len(corpus.vocabulary)).to(device)
    fit(
        network,
        [batch for _ in range(epochs) for batch in length_batches(sentences, BATCH_SIZE, len, rng)],
        lambda batch: network.surprises(batch).mean(),
        learning_rate=6e-3,
        checkpoints=config.cache / "checkpoints",
        name="Language model",
    )
    save_network(network, corpus.vocabulary, {}, output)
