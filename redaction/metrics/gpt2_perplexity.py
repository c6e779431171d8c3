"""Tran et al.'s fluency: the mean of the outputs' own perplexities."""

from collections.abc import Sequence
from pathlib import Path

from redaction.config import Config
from redaction.metrics.base import Aspect, Metric, Pair
from redaction.metrics.sums import Statistics
from redaction.models.likelihood import Gpt2


class Gpt2Perplexity(Metric):
    title = "PPL (GPT-2)"
    explanation = (
        "Perplexity: how surprising GPT-2 finds an output, on average. Lower reads more naturally."
        " A few very odd outputs can raise it a lot."
    )
    aspect = Aspect.FLUENCY
    pairs_at_once = 32

    def __init__(self, config: Config) -> None:
        self._model = Gpt2(config)
        name = Path(config.perplexity_model).name
        self.signature = f"model:{name}|precision:float32|case:mixed|start:bos|mean:sentences"

    def statistics(self, pairs: Sequence[Pair]) -> list[Statistics]:
        found = iter(self._model.likelihoods([pair.output.strip() for pair in pairs if pair.output]))
        return [(next(found).perplexity, 1) if pair.output else (0, 0) for pair in pairs]
