import pytest
import torch

from redaction.training.loop import fit

BATCHES = [[float(number % 7)] for number in range(120)]


def train(checkpoints, stop_after=None):
    torch.manual_seed(0)
    model = torch.nn.Linear(1, 1)
    steps = []

    def loss_of(batch):
        if len(steps) == stop_after:
            raise KeyboardInterrupt
        steps.append(batch)
        return (model(torch.tensor(batch)) - 3 * batch[0]).square().sum()

    fit(model, BATCHES, loss_of, learning_rate=0.2, checkpoints=checkpoints, name="Line")
    return model.weight.item(), len(steps)


def test_a_stopped_run_goes_on_from_its_checkpoint_to_the_same_weights(tmp_path):
    weight, _ = train(tmp_path / "whole")
    assert weight == pytest.approx(3, abs=0.3)
    with pytest.raises(KeyboardInterrupt):
        train(tmp_path / "stopped", stop_after=70)
    assert train(tmp_path / "stopped") == (weight, 70)
