"""The one-layer CNN that is dos Santos et al.'s classifier and each of Shen et al.'s discriminators."""

import torch
from torch import Tensor, nn

_WIDTHS = (1, 2, 3, 4)
_FILTERS = 128


class Cnn(nn.Module):
    def __init__(self, size: int) -> None:
        super().__init__()
        self.filters = nn.ModuleList(nn.Conv1d(size, _FILTERS, width, padding=width - 1) for width in _WIDTHS)
        self.output = nn.Linear(_FILTERS * len(_WIDTHS), 2)

    def forward(self, vectors: Tensor, mask: Tensor) -> Tensor:
        """The logits of two classes, for each sequence of vectors."""
        vectors = (vectors * mask[:, :, None]).transpose(1, 2)
        # A window counts if it ends inside the sentence.
        found = (convolve(vectors)[:, :, : mask.shape[1]].relu() * mask[:, None] for convolve in self.filters)
        logits: Tensor = self.output(torch.cat([activations.max(-1).values for activations in found], -1))
        return logits
