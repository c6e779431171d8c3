"""Making a model's logits into honest probabilities."""

import torch
from torch.nn.functional import binary_cross_entropy_with_logits


def platt(logits: torch.Tensor, labels: torch.Tensor) -> torch.Tensor:
    """The slope and shift that fit the logits to the labels best."""
    line = logits.new_tensor([1.0, 0.0]).requires_grad_()
    optimizer = torch.optim.Adam([line], lr=0.02)
    for _ in range(1000):
        optimizer.zero_grad()
        binary_cross_entropy_with_logits(line[0] * logits + line[1], labels).backward()  # type: ignore[no-untyped-call]
        optimizer.step()
    return line.detach()
