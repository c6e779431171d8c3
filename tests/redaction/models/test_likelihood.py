import pytest
import torch
from transformers import AutoModelForCausalLM, AutoTokenizer

from redaction import Config
from redaction.models.hub import base_model_folder
from redaction.models.likelihood import Gpt2


def test_perplexity_is_that_of_plain_gpt2():
    config, texts = Config(), ["The bus is late again.", "No", "late bus the is, naïvely"]
    folder = base_model_folder(config.perplexity_model, config)
    tokenizer, model = AutoTokenizer.from_pretrained(folder), AutoModelForCausalLM.from_pretrained(folder)
    inputs = [tokenizer(tokenizer.bos_token + text, return_tensors="pt").input_ids for text in texts]
    with torch.no_grad():
        expected = [model(ids, labels=ids).loss.exp().item() for ids in inputs]
    assert [one.perplexity for one in Gpt2(config).likelihoods(texts)] == pytest.approx(expected, rel=0.01)
