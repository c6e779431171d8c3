"""The recipe for the detector: MiniLM with a token head and a sentence head, calibrated and saved as int8."""

import random
import shutil
import tempfile
from collections.abc import Sequence
from pathlib import Path

import torch
from safetensors.torch import save_file
from torch.nn.functional import binary_cross_entropy_with_logits
from transformers import AutoModel, AutoTokenizer

from redaction.config import Config
from redaction.detection.model import HEADS_FILE, MAX_PIECES, SENTENCE_LABELS, TOKEN_LABELS
from redaction.models.conversion import convert
from redaction.models.hub import base_model_folder
from redaction.training.detector_data import Pool, draw_comments_epoch, draw_epoch, draw_settling_epoch, load_pools
from redaction.training.detector_examples import UNKNOWN, Example
from redaction.training.loop import fit, length_batches

# Each stage's learning rate, and how each of its epochs is drawn.
_STAGES = ((2e-4, (draw_epoch, draw_epoch)), (1.2e-4, (draw_comments_epoch,)), (7e-5, (draw_settling_epoch,)))
_BATCH_SIZE = 32
_HELD_OUT = 0.02
# Few tokens offend, so their mean loss is small beside the sentence's.
_TOKEN_WEIGHT = 2
# The score is calibrated for text in which this share of sentences offends. The training mix has far more.
_OFFENDING_SHARE = 0.15


class Network(torch.nn.Module):
    """`redaction.detection.model` applies the same two heads to the converted encoder."""

    def __init__(self, folder: Path) -> None:
        super().__init__()
        self.tokenizer = AutoTokenizer.from_pretrained(folder)
        self.encoder = AutoModel.from_pretrained(folder, attention_probs_dropout_prob=0.0, hidden_dropout_prob=0.0)
        # With the bottom frozen, training is quicker, and words it never shows stay near those it does.
        self.encoder.embeddings.requires_grad_(False)
        self.encoder.encoder.layer[:1].requires_grad_(False)
        self.token_head = torch.nn.Linear(self.encoder.config.hidden_size, len(TOKEN_LABELS))
        self.sentence_head = torch.nn.Linear(2 * self.encoder.config.hidden_size, len(SENTENCE_LABELS))

    def forward(self, batch: Sequence[Example]) -> tuple[torch.Tensor, torch.Tensor, torch.Tensor]:
        """Sentence logits, then each word piece's logits and labels."""
        inputs = self.tokenizer(
            [list(example.tokens) for example in batch],
            is_split_into_words=True,
            padding=True,
            truncation=True,
            max_length=MAX_PIECES,
            return_tensors="pt",
        ).to(self.encoder.device)
        states = self.encoder(**inputs).last_hidden_state
        real = inputs.attention_mask.unsqueeze(-1)
        pooled = torch.cat([(states * real).sum(1) / real.sum(1), states.masked_fill(real == 0, -1e4).amax(1)], dim=1)
        labels = [[_piece_labels(example, word) for word in inputs.word_ids(row)] for row, example in enumerate(batch)]
        return self.sentence_head(pooled), self.token_head(states), states.new_tensor(labels)

    def length(self, example: Example) -> int:
        return len(self.tokenizer.tokenize(" ".join(example.tokens)))

    def loss(self, batch: Sequence[Example]) -> torch.Tensor:
        sentence_logits, piece_logits, piece_labels = self(batch)
        sentence_labels = sentence_logits.new_tensor([example.sentence_labels for example in batch])
        return _known_loss(sentence_logits, sentence_labels) + _TOKEN_WEIGHT * _known_loss(piece_logits, piece_labels)


def train_detector(
    data: Path, output: Path, config: Config, *, base: str, device: str, limit: int | None = None
) -> None:
    """Write the detector to `output`. `limit` caps the examples an epoch, for a quick trial."""
    rng = random.Random(0)
    torch.manual_seed(0)
    pools, held_out = _hold_out(load_pools(data), rng)
    network = Network(base_model_folder(base, config)).to(device)
    for number, (rate, epochs) in enumerate(_STAGES, start=1):
        batches = []
        for draw in epochs:
            examples = draw(pools, rng)
            examples = rng.sample(examples, min(len(examples), limit or len(examples)))
            batches += length_batches(examples, _BATCH_SIZE, network.length, rng)
        name = f"Detector, stage {number}"
        fit(network, batches, network.loss, learning_rate=rate, checkpoints=config.cache / "checkpoints", name=name)
    _calibrate(network, rng.sample(held_out, min(len(held_out), limit or len(held_out))))
    _save(network.cpu(), output)


def _piece_labels(example: Example, word: int | None) -> tuple[int, int]:
    if word is None:
        return UNKNOWN, UNKNOWN
    return example.token_labels[word], example.highlights[word] if example.highlights else UNKNOWN


def _known_loss(logits: torch.Tensor, labels: torch.Tensor) -> torch.Tensor:
    losses = binary_cross_entropy_with_logits(logits, labels.clamp(min=0), reduction="none")
    return (losses * (labels != UNKNOWN)).sum() / (labels != UNKNOWN).sum().clamp(min=1)


def _hold_out(pools: dict[str, Pool], rng: random.Random) -> tuple[dict[str, Pool], list[Example]]:
    """Set aside sentences in the proportions of the training mix, to calibrate on."""
    held_out = [
        example
        for pool in pools.values()
        for example in rng.sample(pool.examples, round(_HELD_OUT * min(pool.per_epoch, len(pool.examples))))
    ]
    held_out = [example for example in held_out if example.sentence_labels[0] != UNKNOWN]
    unseen = {example.tokens for example in held_out}
    return {
        name: Pool([example for example in pool.examples if example.tokens not in unseen], pool.per_epoch)
        for name, pool in pools.items()
    }, held_out


def _calibrate(network: Network, held_out: list[Example]) -> None:
    """Platt scaling of the offence logit, folded into the sentence head."""
    with torch.no_grad():
        logits = torch.cat([network(held_out[at : at + 64])[0][:, 0] for at in range(0, len(held_out), 64)])
    labels = logits.new_tensor([example.sentence_labels[0] for example in held_out])
    weights = torch.where(labels == 1, _OFFENDING_SHARE / labels.mean(), (1 - _OFFENDING_SHARE) / (1 - labels.mean()))
    line = logits.new_tensor([1.0, 0.0]).requires_grad_()
    optimizer = torch.optim.Adam([line], lr=0.02)
    for _ in range(1000):
        optimizer.zero_grad()
        binary_cross_entropy_with_logits(line[0] * logits + line[1], labels, weights).backward()  # type: ignore[no-untyped-call]
        optimizer.step()
    with torch.no_grad():
        network.sentence_head.weight[0] *= line[0]
        network.sentence_head.bias[0] = line[0] * network.sentence_head.bias[0] + line[1]


def _save(network: Network, output: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        trained, converted = Path(scratch, "trained"), Path(scratch, "converted")
        network.encoder.save_pretrained(trained)
        network.tokenizer.save_pretrained(trained)
        convert(trained, converted)
        shutil.copytree(converted, output, dirs_exist_ok=True)
    save_file({name: value for name, value in network.state_dict().items() if "_head." in name}, output / HEADS_FILE)
