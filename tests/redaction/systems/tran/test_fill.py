import pytest
import torch
from transformers import AutoModelForMaskedLM, AutoTokenizer

from redaction import Config, ModelError
from redaction.labels.restricted import papers_vocabulary
from redaction.models.hub import base_model_folder
from redaction.systems.tran.fill import Filler, as_prose, may_fill


@pytest.fixture(scope="module")
def filler():
    return Filler(Config())


def draft(text):
    return tuple(None if word == "_" else word for word in text.split())


def test_the_source_in_front_decides_the_word(filler):
    sources = [draft("we ate soup on monday ."), draft("we ate rice on friday .")]
    assert filler.fill([draft("we ate _ on _ .")] * 2, sources) == sources


@pytest.mark.parametrize("word", ["fucking", "damn", "shitty"])
def test_a_restricted_word_does_not_come_back_in_any_case_or_in_pieces(filler, word):
    (words,) = filler.fill([draft("this _ _ bus is late")], [draft(f"this {word} {word} bus is late")])
    assert len(words) == 6
    assert not papers_vocabulary().find(words)
    assert not any(may_fill(papers_vocabulary(), piece, opens=False) for piece in (f" {word.upper()}", "ucking", " f"))


def test_a_sentence_opens_with_a_word(filler):
    assert filler.fill([draft("_ bus is late .")], [draft("our bus is late .")]) == [draft("our bus is late .")]


def test_a_draft_with_no_mask_is_left_alone(filler):
    assert filler.fill([draft("< mask > is only text")]) == [draft("< mask > is only text")]


def test_it_agrees_with_plain_roberta(filler):
    folder = base_model_folder(Config().filler, Config())
    tokenizer, model = AutoTokenizer.from_pretrained(folder), AutoModelForMaskedLM.from_pretrained(folder)
    drafts = [draft("thank you very _ for your help ."), draft("it is a waste of _ and money .")]
    for one, filled in zip(drafts, filler.fill(drafts), strict=True):
        ids = tokenizer(as_prose(one), return_tensors="pt").input_ids
        with torch.no_grad():
            best = model(ids).logits[ids == tokenizer.mask_token_id].argmax()
        assert filled[one.index(None)] == tokenizer.decode(best).strip()


def test_a_model_with_no_such_head_is_refused():
    with pytest.raises(ModelError, match="must be a RoBERTa model"):
        Filler(Config(filler=Config().meaning_model))
