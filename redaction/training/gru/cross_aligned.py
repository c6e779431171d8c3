"""Shen et al.'s losses: an auto-encoder, and for each style a discriminator of the decoder's states.

A discriminator tells the states of a real sentence of its style, fed the true words, from those of a sentence
transferred to that style, fed its own. The encoder and decoder learn to fool it.
"""

import torch
from torch import Tensor, nn

from redaction.models.words import PADDING
from redaction.systems.gru.seq2seq import HIDDEN, Sentences, Seq2Seq
from redaction.training.gru.cnn import Cnn

_TRANSFERRED, _REAL = 0, 1


class CrossAligned(nn.Module):
    def __init__(self, network: Seq2Seq) -> None:
        super().__init__()
        self.network = network
        self.discriminators = nn.ModuleList([Cnn(HIDDEN), Cnn(HIDDEN)])

    def forward(self, sentences: Sentences, styles: Tensor) -> dict[str, Tensor]:
        """Each loss reaches only its own side's weights, so that one step serves both sides."""
        network, others = self.network, 1 - styles
        source = network.encode(sentences, styles)
        real = network.states(source, styles, sentences.ids)
        own_words = network.greedy(source, others)[:, :, 0]
        transferred = network.states(source, others, own_words)
        losses = {"rec": network.surprise(source, real, sentences.ids)}
        for style, discriminator in enumerate(self.discriminators):
            genuine, made = styles == style, others == style
            states, mask = transferred[made], own_words[made] != PADDING
            on_real = _loss(discriminator(real[genuine].detach(), sentences.mask[genuine]), _REAL)
            losses[f"discriminator_{style}"] = on_real + _loss(discriminator(states.detach(), mask), _TRANSFERRED)
            frozen = {name: value.detach() for name, value in discriminator.named_parameters()}
            fooled = _loss(torch.func.functional_call(discriminator, frozen, (states, mask)), _REAL)
            # The paper weighs this equally with a whole sentence's reconstruction, and `rec` is that of one word.
            losses[f"adversary_{style}"] = fooled / sentences.mask.sum(1).float().mean()
        return losses


def _loss(logits: Tensor, label: int) -> Tensor:
    return -logits.log_softmax(-1)[:, label].mean()
