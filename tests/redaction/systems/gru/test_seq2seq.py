import pytest
import torch

from redaction import Config, Engine, ModelError
from redaction.models.words import END, PADDING, Vocabulary, padded
from redaction.systems.gru.seq2seq import Sentences, Seq2Seq


@pytest.mark.parametrize("attention", [True, False])
def test_padding_changes_nothing(attention):
    torch.manual_seed(0)
    network, styles = Seq2Seq(20, attention), torch.tensor([0, 1])
    ids = padded([(5, 6, END), (7, 8, 9, 10, 11, END)], "cpu")

    def first_surprise(ids, styles):
        source = network.encode(Sentences(ids), styles)
        only_first = ids.clone()
        only_first[1:] = PADDING
        return network.surprise(source, network.states(source, styles, ids), only_first).item()

    assert first_surprise(ids, styles) == pytest.approx(first_surprise(ids[:1, :3], styles[:1]), abs=1e-5)


def test_a_rare_word_becomes_the_placeholder():
    vocabulary = Vocabulary.of([["a", "b"], ["a"]], least_uses=2)
    assert [vocabulary.words[number] for number in vocabulary.encode(["a", "b"])] == ["a", "<unk>", "</s>"]


def test_collaborative_keeps_the_content_and_words_it_has_never_seen(engine):
    (output,) = engine.outputs(["I think the xylophone was a fucking waste of money."], "collaborative")
    assert "fucking" not in output
    assert output.startswith("I think the xylophone was")


def test_a_rare_insult_is_not_copied_back(engine):
    (output,) = engine.outputs(["The driver was an assclown again."], "collaborative")
    assert "driver" in output
    assert "assclown" not in output


def test_a_folder_with_no_model_is_named(tmp_path):
    with pytest.raises(ModelError, match=tmp_path.name):
        Engine(Config(collaborative=tmp_path)).rewrite("This fucking bus is late", "collaborative")
