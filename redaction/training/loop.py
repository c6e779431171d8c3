"""The training loop that every recipe shares. It saves checkpoints, and goes on from the last one."""

import hashlib
import random
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TypeVar

import torch

from redaction.progress import progress_bar

Example = TypeVar("Example")
_STEPS_BETWEEN_CHECKPOINTS = 50
_WARM_UP = 0.06


def length_batches(
    examples: Sequence[Example], size: int, length: Callable[[Example], int], rng: random.Random
) -> list[list[Example]]:
    """One shuffled epoch. A batch holds examples of like length, so that little time goes on padding."""
    ordered = sorted(examples, key=lambda example: length(example) + rng.random())
    batches = [ordered[start : start + size] for start in range(0, len(ordered), size)]
    rng.shuffle(batches)
    return batches


def fit(
    model: torch.nn.Module,
    batches: Sequence[Sequence[Example]],
    loss_of: Callable[[Sequence[Example]], torch.Tensor],
    *,
    learning_rate: float,
    checkpoints: Path,
    name: str,
) -> None:
    """Take one AdamW step a batch, at a rate that warms up and then falls to zero."""
    parameters = {key: value for key, value in model.named_parameters() if value.requires_grad}
    optimizer = torch.optim.AdamW(parameters.values(), weight_decay=0.01, fused=True)
    # A checkpoint belongs to one run: other data, rates or starting weights give another file name.
    digest = hashlib.sha256(repr((batches, learning_rate)).encode())
    for value in parameters.values():
        digest.update(value.detach().cpu().numpy().tobytes())
    checkpoint = checkpoints / f"{digest.hexdigest()[:16]}.pt"
    done = 0
    if checkpoint.exists():
        state = torch.load(checkpoint, map_location="cpu")
        model.load_state_dict(state["weights"], strict=False)
        optimizer.load_state_dict(state["optimizer"])
        done = state["step"]

    model.train()
    losses = []
    with progress_bar() as progress:
        task = progress.add_task(name, total=len(batches), completed=done)
        for step in range(done + 1, len(batches) + 1):
            torch.manual_seed(step)
            share = step / (len(batches) + 1)
            optimizer.param_groups[0]["lr"] = learning_rate * min(share / _WARM_UP, (1 - share) / (1 - _WARM_UP))
            loss = loss_of(batches[step - 1])
            loss.backward()  # type: ignore[no-untyped-call]
            torch.nn.utils.clip_grad_norm_(parameters.values(), 1.0)
            optimizer.step()
            optimizer.zero_grad()
            losses.append(loss.item())
            progress.advance(task)
            if step % _STEPS_BETWEEN_CHECKPOINTS == 0 or step == len(batches):
                checkpoints.mkdir(parents=True, exist_ok=True)
                unfinished = checkpoint.with_suffix(".part")
                torch.save({"weights": parameters, "optimizer": optimizer.state_dict(), "step": step}, unfinished)
                unfinished.replace(checkpoint)
                progress.console.print(f"{name}: step {step} of {len(batches)}, loss {sum(losses) / len(losses):.3f}")
                losses.clear()
    model.eval()
