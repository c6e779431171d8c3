import math
from statistics import fmean

import pytest
import torch
from transformers import AutoModelForCausalLM, AutoTokenizer

from redaction import Config
from redaction.metrics.base import Pair
from redaction.metrics.gpt2_perplexity import Gpt2Perplexity
from redaction.metrics.lstm_perplexity import LstmPerplexity
from redaction.models.hub import base_model_folder
from redaction.models.word_lstm import WordLstm
from tests.redaction.metrics.pairs import scored

TEXTS = ["The bus is late again.", "I don't think that this is a good idea at all."]
PAIRS = [Pair("", output) for output in (*TEXTS, "")]


@torch.inference_mode()
def test_gpt2s_is_the_mean_of_transformers_perplexities_of_the_answers():
    folder = base_model_folder(Config.perplexity_model, Config.from_env())
    model, tokenizer = AutoModelForCausalLM.from_pretrained(folder), AutoTokenizer.from_pretrained(folder)
    inputs = [torch.tensor([[tokenizer.bos_token_id, *tokenizer.encode(text)]]) for text in TEXTS]
    expected = fmean(math.exp(model(ids, labels=ids).loss) for ids in inputs)
    assert scored(Gpt2Perplexity, PAIRS) == pytest.approx(expected, rel=0.001)


def test_the_lstms_weighs_every_word_of_the_answers_alike():
    short, long = WordLstm(Config().language_model).likelihoods(TEXTS)
    expected = (short.perplexity**short.tokens * long.perplexity**long.tokens) ** (1 / (short.tokens + long.tokens))
    assert scored(LstmPerplexity, PAIRS) == pytest.approx(expected)


@pytest.mark.parametrize("kind", [Gpt2Perplexity, LstmPerplexity])
def test_shuffled_words_are_less_fluent_and_silence_has_no_perplexity(kind):
    pairs = [Pair("", output) for output in (TEXTS[0], "Late the again. is bus \ud83d", "")]
    fluent, shuffled, silent = map(kind.score, kind(Config()).statistics(pairs))
    assert shuffled > 3 * fluent
    assert math.isnan(silent)
