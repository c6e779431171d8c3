"""Tran et al.'s fluency: the mean of the outputs' own perplexities."""

from collections.abc import Sequence
from pathlib import Path

import ctranslate2

from redaction.config import Config
from redaction.metrics.base import Aspect, Metric, Pair, Statistics
from redaction.models.likelihood import Gpt2
from redaction.models.runtime import chosen_device
from redaction.models.store import converted_model


class _FloatGpt2(Gpt2):
    """GPT-2's activations have outliers that int8 arithmetic can't hold: it turns a perplexity of 7 into 2,951."""

    def __init__(self, config: Config) -> None:
        super().__init__(config)
        folder = converted_model(config.perplexity_model, config)
        self._model = ctranslate2.Generator(str(folder), device=chosen_device(config), compute_type="float32")


class Gpt2Perplexity(Metric):
    title = "PPL (GPT-2)"
    explanation = (
        "Perplexity: how surprising GPT-2 finds an output, on average. Lower reads more naturally."
        " A few very odd outputs can raise it a lot."
    )
    aspect = Aspect.FLUENCY
    pairs_at_once = 32

    def __init__(self, config: Config) -> None:
        self._model = _FloatGpt2(config)
        name = Path(config.perplexity_model).name
        self.signature = f"model:{name}|weights:int8|compute:float32|case:mixed|start:bos|mean:sentences"

    def statistics(self, pairs: Sequence[Pair]) -> list[Statistics]:
        # The tokenizer refuses a lone surrogate.
        texts = [pair.output.strip().encode(errors="replace").decode() for pair in pairs if pair.output]
        found = iter(self._model.likelihoods(texts))
        return [(next(found).perplexity, 1) if pair.output else (0, 0) for pair in pairs]
