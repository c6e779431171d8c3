"""Select: of the candidates with no restricted word, the one whose content and fluency scores have the highest sum."""

from collections.abc import Sequence
from dataclasses import dataclass

from redaction.config import Config
from redaction.labels.restricted import restricted_vocabulary
from redaction.models.likelihood import Gpt2
from redaction.text.tokens import is_word, plain_tokens

# No English passage has more word pieces, unless a link is in it.
MOST_PIECES = 80


@dataclass(frozen=True)
class Scored:
    text: str
    bleu: float
    perplexity: float
    content: float
    fluency: float
    """`content` and `fluency` are the two before them, scaled so that the worst candidate has 0 and the best 1."""

    @property
    def total(self) -> float:
        return self.content + self.fluency


class Selector:
    def __init__(self, config: Config) -> None:
        self._restricted = restricted_vocabulary(config)
        self.gpt2 = Gpt2(config)

    def select(self, source: Sequence[str], candidates: Sequence[str]) -> list[Scored]:
        """The usable candidates, best first."""
        texts = [
            text
            for text in dict.fromkeys(candidates)
            if any(map(is_word, plain_tokens(text))) and not self._restricted.holds(text)
        ]
        return rank(source, texts, [likelihood.perplexity for likelihood in self.gpt2.likelihoods(texts, MOST_PIECES)])


def rank(source: Sequence[str], texts: Sequence[str], perplexities: Sequence[float]) -> list[Scored]:
    """Of two with the same sum, the earlier wins: it came from a closer template."""
    from sacrebleu import BLEU

    metric = BLEU(effective_order=True, tokenize="none")
    bleus = [metric.sentence_score(" ".join(plain_tokens(text)), [" ".join(source)]).score for text in texts]
    fluencies = min_max([-perplexity for perplexity in perplexities])
    return sorted(map(Scored, texts, bleus, perplexities, min_max(bleus), fluencies), key=lambda one: -one.total)


def min_max(values: Sequence[float]) -> list[float]:
    """Equal values all become 0, as in the scaler that the paper names."""
    least, most = min(values, default=0.0), max(values, default=0.0)
    return [(value - least) / ((most - least) or 1) for value in values]
