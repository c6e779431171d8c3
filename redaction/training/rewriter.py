"""The recipe for the rewriter: a LoRA adapter on BART, taught by ParaDetox and the model-written pairs."""

import json
import random
from collections.abc import Sequence
from pathlib import Path

import torch
from peft import LoraConfig, get_peft_model, get_peft_model_state_dict
from safetensors.torch import save_file
from transformers import AutoModelForSeq2SeqLM, AutoTokenizer

from redaction.config import Config
from redaction.models.hub import base_model_folder
from redaction.models.store import ADAPTER_SETTINGS, ADAPTER_VOCABULARY
from redaction.systems.auto.prompt import prompt, window
from redaction.training import written
from redaction.training.loop import fit, length_batches
from redaction.training.paradetox import careful_pairs, rude_words

BASE = "facebook/bart-base"
# With no adapter on the encoder's lower half, no gradient has to pass through it.
_LAYERS = r".*(encoder\.layers\.[3-9]|decoder\.layers\.\d+)\..*(q_proj|k_proj|v_proj|out_proj|fc1|fc2)"
_RANK = 16
_BATCH_SIZE = 16
# Model-written pairs and ParaDetox pairs in each epoch. The latter, real but careless, give way at the end.
_EPOCHS = ((3500, 3500), (6200, 800))

Ids = list[int]


class Network(torch.nn.Module):
    """BART, choosing among the pieces of its source and the few thousand that rewrites bring in."""

    def __init__(self, folder: Path, own_pieces: list[int]) -> None:
        super().__init__()
        # Dropout is slow on a CPU, and an adapter this small doesn't overfit without it.
        self.bart = AutoModelForSeq2SeqLM.from_pretrained(
            folder, dropout=0.0, attention_dropout=0.0, activation_dropout=0.0
        )
        self.adapted = get_peft_model(self.bart, LoraConfig(r=_RANK, lora_alpha=2 * _RANK, target_modules=_LAYERS))
        self.own_pieces = own_pieces

    def loss(self, batch: Sequence[tuple[Ids, Ids]]) -> torch.Tensor:
        sources, targets = (self._padded(side) for side in zip(*batch, strict=True))
        padding = self.bart.config.pad_token_id
        states = self.bart.model(
            input_ids=sources,
            attention_mask=sources != padding,
            decoder_input_ids=self.bart.prepare_decoder_input_ids_from_labels(targets),
            use_cache=False,
        ).last_hidden_state
        choices = torch.unique(torch.cat([sources.new_tensor(self.own_pieces), sources.flatten(), targets.flatten()]))
        logits = (
            states[targets != padding] @ self.bart.lm_head.weight[choices].T + self.bart.final_logits_bias[0, choices]
        )
        return torch.nn.functional.cross_entropy(logits, torch.searchsorted(choices, targets[targets != padding]))

    def _padded(self, rows: Sequence[Ids]) -> torch.Tensor:
        tensors = [torch.tensor(row, device=self.bart.device) for row in rows]
        return torch.nn.utils.rnn.pad_sequence(tensors, batch_first=True, padding_value=self.bart.config.pad_token_id)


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
    own_pieces = sorted({piece for batch in batches for source, target in batch for piece in {*target} - {*source}})
    network = Network(folder, own_pieces).to(device)
    fit(network, batches, network.loss, learning_rate=7e-4, checkpoints=config.cache / "checkpoints", name="Rewriter")
    _save(network, tokenizer.convert_ids_to_tokens(own_pieces), output)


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


def _save(network: Network, own_pieces: Sequence[str], output: Path) -> None:
    output.mkdir(parents=True, exist_ok=True)
    weights = {name: value.half().cpu() for name, value in get_peft_model_state_dict(network.adapted).items()}
    save_file(weights, output / "adapter_model.safetensors")
    # PEFT's own settings file would name the base by its path on this machine.
    settings = {
        "peft_type": "LORA",
        "base_model_name_or_path": BASE,
        "r": _RANK,
        "lora_alpha": 2 * _RANK,
        "target_modules": _LAYERS,
    }
    (output / ADAPTER_SETTINGS).write_text(json.dumps(settings, indent=2) + "\n", encoding="utf-8")
    (output / ADAPTER_VOCABULARY).write_text(json.dumps(own_pieces) + "\n", encoding="utf-8")
