"""The recipe for the rewriter: a LoRA adapter on BART, taught by ParaDetox and the model-written pairs."""

import random
from pathlib import Path

import torch
from transformers import AutoModelForSeq2SeqLM, AutoTokenizer

from redaction.config import Config
from redaction.models.hub import base_model_folder
from redaction.systems.auto.prompt import prompt, window
from redaction.training import written
from redaction.training.adapter import Adapted, Ids, pieces_brought_in
from redaction.training.loop import fit, length_batches
from redaction.training.paradetox import careful_pairs, rude_words

BASE = "facebook/bart-base"
# With no adapter on the encoder's lower half, no gradient has to pass through it.
_LAYERS = r".*(encoder\.layers\.[3-9]|decoder\.layers\.\d+)\..*(q_proj|k_proj|v_proj|out_proj|fc1|fc2)"
_BATCH_SIZE = 16
# Model-written pairs and ParaDetox pairs in each epoch. The latter, real but careless, give way at the end.
_EPOCHS = ((3500, 3500), (6200, 800))


def train_rewriter(data: Path, output: Path, config: Config, *, device: str, limit: int | None = None) -> None:
    """Write the adapter to `output`. `limit` caps the examples an epoch, for a quick trial."""
    rng = random.Random(0)
    torch.manual_seed(0)
    people, ours = list(careful_pairs(data, rude_words(data))), list(written.pairs())
    folder = base_model_folder(BASE, config)
    tokenizer = AutoTokenizer.from_pretrained(folder)

    def encode(pair: written.Pair) -> tuple[Ids, Ids]:
        pair = _cropped(pair)
        source = prompt(pair.source.tokens, _loosened(pair.source.offending, rng))
        return tokenizer.encode(source), tokenizer.encode(prompt(pair.rewrite))

    batches = []
    for counts in _EPOCHS:
        pairs = [
            pair
            for pool, count in zip((ours, people), counts, strict=True)
            for pair in rng.sample(pool, min(count, len(pool)))
        ]
        examples = [encode(pair) for pair in rng.sample(pairs, min(len(pairs), limit or len(pairs)))]
        batches += length_batches(examples, _BATCH_SIZE, lambda example: len(example[0]) + len(example[1]), rng)
    # Dropout is slow on a CPU, and an adapter this small doesn't overfit without it.
    bart = AutoModelForSeq2SeqLM.from_pretrained(folder, dropout=0.0, attention_dropout=0.0, activation_dropout=0.0)
    network = Adapted(bart, _LAYERS, pieces_brought_in([example for batch in batches for example in batch])).to(device)
    fit(network, batches, network.loss, learning_rate=7e-4, checkpoints=config.cache / "checkpoints", name="Rewriter")
    network.save(BASE, tokenizer, output)


def _cropped(pair: written.Pair) -> written.Pair:
    """Only the window that the rewriter will be shown, unless the rewrite changes something outside it."""
    tokens, rewrite = pair.source.tokens, pair.rewrite
    start, end = window(tokens, pair.source.offending)
    rewrite_end = len(rewrite) - (len(tokens) - end)
    if rewrite[:start] != tokens[:start] or rewrite[rewrite_end:] != tokens[end:] or rewrite_end <= start:
        return pair
    offending = frozenset(index - start for index in pair.source.offending)
    return written.Pair(written.Marked(tokens[start:end], offending), rewrite[start:rewrite_end])


def _loosened(offending: frozenset[int], rng: random.Random) -> frozenset[int]:
    """The detector's spans won't always match the examples', so now and then a word of one goes unmarked."""
    if len(offending) > 1 and rng.random() < 0.2:
        return offending - {rng.choice(sorted(offending))}
    return offending
