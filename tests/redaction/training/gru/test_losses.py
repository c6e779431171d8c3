import pytest
import torch

from redaction.models.words import END, padded
from redaction.systems.gru.seq2seq import Sentences, Seq2Seq
from redaction.training.gru.collaborative import Collaborative
from redaction.training.gru.cross_aligned import CrossAligned

BATCH = Sentences(padded([(5, 6, 7, END), (8, 9, END)], "cpu")), torch.tensor([0, 1])


@pytest.fixture
def network():
    torch.manual_seed(0)
    return Seq2Seq(30, attention=True)


def reached(loss, **parts):
    gradients = {
        name: torch.autograd.grad(loss, list(part.parameters()), retain_graph=True, allow_unused=True)
        for name, part in parts.items()
    }
    return {name for name, found in gradients.items() if any(one is not None and one.any() for one in found)}


def test_each_of_the_five_losses_reaches_what_the_paper_says(network):
    model = Collaborative(network)
    parts = {"encoder": network.encoder, "decoder": network.decoder, "classifier": model.classifier}
    assert {name: reached(loss, **parts) for name, loss in model(*BATCH).items()} == {
        "rec": {"encoder", "decoder"},
        "class_td": {"encoder", "decoder", "classifier"},
        "class_od": {"classifier"},
        "back_rec": {"encoder", "decoder"},
        "class_btd": {"encoder", "decoder", "classifier"},
    }


@pytest.mark.parametrize("loss", ["class_td", "back_rec", "class_btd"])
def test_gradients_flow_through_the_transferred_sentence(network, monkeypatch, loss):
    generated, generate = [], network.generate
    monkeypatch.setattr(network, "generate", lambda *given: generated.append(generate(*given)) or generated[-1])
    (gradient,) = torch.autograd.grad(Collaborative(network)(*BATCH)[loss], generated[0].probabilities)
    assert gradient.any()


def test_what_is_classified_is_the_text_and_not_the_softmax(network):
    sentences, styles = BATCH
    made = network.generate(network.encode(sentences, styles), 1 - styles)
    assert torch.equal(made.embedded(network.embedding), network.embedding(made.ids))


def test_without_back_transfer_three_losses_are_left(network):
    assert set(Collaborative(network, back_transfer=False)(*BATCH)) == {"rec", "class_td", "class_od"}


def test_in_cross_alignment_each_side_learns_only_from_its_own_losses(network):
    model = CrossAligned(network)
    parts = {"generator": network, "first": model.discriminators[0], "second": model.discriminators[1]}
    assert {name: reached(loss, **parts) for name, loss in model(*BATCH).items()} == {
        "rec": {"generator"},
        "discriminator_0": {"first"},
        "discriminator_1": {"second"},
        "adversary_0": {"generator"},
        "adversary_1": {"generator"},
    }
