"""How much to train. The defaults made the shipped weights on two cores; the papers' own settings need a GPU."""

from dataclasses import dataclass


@dataclass(frozen=True)
class EditorPlan:
    sentences: int = 8_000
    candidates_each: int = 2
    epochs: int = 1
    batch_size: int = 16
    learning_rate: float = 1e-3
    whole_model: bool = False
    """Train all of T5, instead of an adapter."""


@dataclass(frozen=True)
class TransferPlan:
    warm_up_steps: int = 300
    """Steps with the reconstruction loss alone, which cost a fraction of the others."""
    steps: int = 1_000
    learning_rate: float = 1.5e-3
    least_uses: int = 20
    """A rarer word becomes the placeholder."""


# Without attention, copying a sentence takes far longer to learn.
WITHOUT_ATTENTION = TransferPlan(warm_up_steps=3_000)
# Tran et al. made 780,000 pairs of 60,000 sentences.
PAPER_EDITOR = EditorPlan(60_000, candidates_each=13, epochs=3, batch_size=256, learning_rate=1e-4, whole_model=True)
# One epoch of dos Santos et al.'s 7.3 million Reddit sentences.
PAPER_TRANSFER = TransferPlan(warm_up_steps=0, steps=114_000, learning_rate=5e-4, least_uses=70)
