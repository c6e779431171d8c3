"""How long `rges` takes for a sentence, beside the same steps run one candidate at a time, and at its worst.

Run: .venv/bin/python benchmarks/rges.py [FILE]
FILE is any file of offensive sentences. Without one, those of latency.py are used.
"""

import os
import statistics
from collections.abc import Callable, Sequence
from functools import partial

import torch
from latency import comments, milliseconds
from peft import PeftModel
from transformers import AutoModelForCausalLM, AutoModelForMaskedLM, AutoModelForSeq2SeqLM, AutoTokenizer

from redaction import Config, Engine
from redaction.labels.restricted import restricted_vocabulary
from redaction.models.hub import base_model_folder
from redaction.models.likelihood import Gpt2
from redaction.systems.research.passage import MOST_TOKENS, Words
from redaction.systems.research.system import MOST_PASSAGES
from redaction.systems.tran import edit
from redaction.systems.tran.fill import Filler, as_prose, may_fill
from redaction.systems.tran.generate import Generator, best_drafts
from redaction.systems.tran.match import Draft
from redaction.systems.tran.retrieve import TEMPLATES, with_bad_words
from redaction.systems.tran.select import rank
from redaction.text.tokens import plain_tokens, spell_out
from redaction.training.tran.editor import BASE

SENTENCES = 12


class Converted:
    """The product's own int8 models."""

    def __init__(self, config: Config, generator: Generator) -> None:
        self._filler, self._editor, self._gpt2 = generator.filler, edit.Editor(config), Gpt2(config)

    def fill(self, draft: Draft, source: Words) -> Words:
        return self._filler.fill([draft], [source])[0]

    def edit(self, words: Words) -> Words:
        return self._editor.edit([words])[0]

    def perplexity(self, text: str) -> float:
        return self._gpt2.likelihoods([text])[0].perplexity


class Plain:
    """The same weights under transformers in full precision, as research code runs them."""

    def __init__(self, config: Config) -> None:
        roberta, t5, gpt2 = (base_model_folder(name, config) for name in (config.filler, BASE, config.perplexity_model))
        self._roberta = AutoModelForMaskedLM.from_pretrained(roberta)
        self._t5 = PeftModel.from_pretrained(
            AutoModelForSeq2SeqLM.from_pretrained(t5), config.editor
        ).merge_and_unload()
        self._gpt2 = AutoModelForCausalLM.from_pretrained(gpt2)
        self._pieces = {
            model: AutoTokenizer.from_pretrained(model.name_or_path) for model in (self._roberta, self._t5, self._gpt2)
        }
        tokenizer, restricted = self._pieces[self._roberta], restricted_vocabulary(config)
        pieces = [tokenizer.decode([piece]) for piece in range(len(tokenizer))]
        self._banned = torch.tensor(
            [[not may_fill(restricted, one, opens) for one in pieces] for opens in (False, True)]
        )

    def fill(self, draft: Draft, source: Words) -> Words:
        if None not in draft:
            return draft
        tokenizer = self._pieces[self._roberta]
        ids = tokenizer(as_prose(source), as_prose(draft), return_tensors="pt").input_ids
        banned = self._banned[[int(place == 0) for place, word in enumerate(draft) if word is None]]
        logits = self._roberta(ids).logits[ids == tokenizer.mask_token_id].masked_fill(banned, -torch.inf)
        words = (tokenizer.decode(piece).strip().lower() for piece in logits.argmax(-1))
        return tuple(word or next(words) for word in draft)

    def edit(self, words: Words) -> Words:
        tokenizer = self._pieces[self._t5]
        ids = tokenizer(spell_out(words), return_tensors="pt").input_ids
        output = self._t5.generate(ids, num_beams=edit.BEAM, max_new_tokens=ids.shape[1] + edit.PIECES_AN_EDIT_MAY_ADD)
        return plain_tokens(tokenizer.decode(output[0], skip_special_tokens=True))

    def perplexity(self, text: str) -> float:
        tokenizer = self._pieces[self._gpt2]
        ids = tokenizer(tokenizer.bos_token + text, return_tensors="pt").input_ids
        return self._gpt2(ids, labels=ids).loss.exp().item()


@torch.no_grad()
def one_at_a_time(config: Config, generator: Generator, models: Converted | Plain, text: str) -> None:
    """With the same bound on the candidates, and each distinct one edited and scored once."""
    words, restricted = plain_tokens(text), restricted_vocabulary(config)
    tags = with_bad_words(generator.tagger.tag([words])[0], restricted.positions(words))
    templates = [template for template, _ in generator.index.search(tags, TEMPLATES)]
    filled = {models.fill(draft, words) for draft in best_drafts(words, tags, templates, config.most_candidates)}
    texts = [spell_out(edited) for edited in set(map(models.edit, filled)) if not restricted.find(edited)]
    rank(words, texts, [models.perplexity(text) for text in texts])


def hardest_comments() -> list[str]:
    """As many long sentences as a comment may have, one with a huge link, and two that never end."""
    words = "the damn archaeopteryx photosynthesizes unenthusiastically near the old harbour and".split()
    passages = [" ".join((words * 10)[start : start + MOST_TOKENS - 1]) + "." for start in range(MOST_PASSAGES)]
    link = "Read this damn page https://example.com/" + "q7z" * 5000 + " before you post."
    return [" ".join(passages), passages[1], link, "the damn bus and " * 2000, "damn " + "zq7 " * 9000]


def median_seconds(runs: dict[str, Callable[[str], object]], texts: Sequence[str]) -> dict[str, float]:
    """The runs take turns, so that a busy moment slows them alike. The first sentence only warms them up."""
    times = [[milliseconds(run, text) for run in runs.values()] for text in texts][1:]
    return {name: statistics.median(own) / 1000 for name, own in zip(runs, zip(*times, strict=True), strict=True)}


def main() -> None:
    engine = Engine()
    config = engine.config
    texts = [text for text in dict.fromkeys(comments()) if restricted_vocabulary(config).holds(text)][: SENTENCES + 1]
    generator = Generator(config, Filler(config))
    slowly = partial(one_at_a_time, config, generator)
    medians = median_seconds(
        {
            "rges": lambda text: list(engine.outputs([text], "rges")),
            "one candidate at a time, int8": partial(slowly, Converted(config, generator)),
            "one candidate at a time, plain transformers": partial(slowly, Plain(config)),
            "rges with the three scores": partial(Engine().rewrite, system="rges"),
        },
        texts,
    )
    print(f"{os.cpu_count()} cores, median of {len(texts) - 1} sentences")
    for name, seconds in medians.items():
        print(f"{name}: {seconds:.2f} s, {seconds / medians['rges']:.1f} times as long as rges")
    engine.prepare("rges")
    worst = [milliseconds(partial(engine.rewrite, system="rges"), text) / 1000 for text in hardest_comments()]
    print("the hardest comments:", ", ".join(f"{seconds:.1f} s" for seconds in worst))


if __name__ == "__main__":
    main()
