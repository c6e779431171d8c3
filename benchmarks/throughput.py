"""Comments a second, beside what a user would otherwise run, on the same comments and cores.

    python benchmarks/throughput.py OFFENSIVE_SENTENCES MIXED_COMMENTS

The rivals are the usual public models' architectures under plain transformers. Their weights don't affect their speed,
except that the base BART copies its input where a detoxifier would write something of about the same length.
"""

import argparse
import statistics
import time
from collections import deque
from collections.abc import Callable
from itertools import islice
from pathlib import Path

import torch
from transformers import AutoModelForSeq2SeqLM, AutoModelForSequenceClassification, AutoTokenizer

from redaction import Engine, files

BATCH_SIZE = 16
Work = Callable[[list[str]], object]


def plain_bart(name: str = "facebook/bart-base") -> Work:
    tokenizer, model = AutoTokenizer.from_pretrained(name), AutoModelForSeq2SeqLM.from_pretrained(name)

    def rewrite(texts: list[str]) -> object:
        inputs = tokenizer(texts, padding=True, truncation=True, return_tensors="pt")
        outputs = model.generate(**inputs, num_beams=5, max_new_tokens=inputs.input_ids.shape[1] + 10)
        return tokenizer.batch_decode(outputs, skip_special_tokens=True)

    return in_batches(rewrite)


def plain_bert(name: str = "google-bert/bert-base-uncased") -> Work:
    tokenizer, model = AutoTokenizer.from_pretrained(name), AutoModelForSequenceClassification.from_pretrained(name)
    return in_batches(lambda texts: model(**tokenizer(texts, padding=True, truncation=True, return_tensors="pt")))


def in_batches(work: Work) -> Work:
    @torch.inference_mode()
    def run(texts: list[str]) -> None:
        for start in range(0, len(texts), BATCH_SIZE):
            work(texts[start : start + BATCH_SIZE])

    return run


def a_second(work: Work, texts: list[str]) -> float:
    start = time.perf_counter()
    work(texts)
    return len(texts) / (time.perf_counter() - start)


def compare(task: str, ours: Work, rival: Work, texts: list[str], rounds: int) -> None:
    """The two take turns on each share of the comments, so that a slow minute costs both. No comment comes twice."""
    warm_up, texts = texts[:BATCH_SIZE], texts[BATCH_SIZE:]
    ours(warm_up)
    rival(warm_up)
    rates = [(a_second(ours, texts[at::rounds]), a_second(rival, texts[at::rounds])) for at in range(rounds)]
    our_rate, rival_rate = map(statistics.harmonic_mean, zip(*rates, strict=True))
    ratios = sorted(one / other for one, other in rates)
    print(
        f"{task}, {len(texts)} comments: {our_rate:.1f} a second against {rival_rate:.1f},"
        f" {our_rate / rival_rate:.1f} times as many ({ratios[0]:.1f} to {ratios[-1]:.1f} by round)"
    )


def read(path: Path, count: int) -> list[str]:
    return [comment.text for comment in islice(files.open_table(path).comments(), BATCH_SIZE + count)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("offensive", type=Path, help="Offensive sentences, to rewrite.")
    parser.add_argument("mixed", type=Path, help="Comments as they come, to check.")
    parser.add_argument("--rewrites", type=int, default=192)
    parser.add_argument("--checks", type=int, default=768)
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()
    engine = Engine()
    offensive, mixed = read(options.offensive, options.rewrites), read(options.mixed, options.checks)
    compare("Rewriting", lambda texts: deque(engine.rewrite_many(texts)), plain_bart(), offensive, options.rounds)
    compare("Checking", lambda texts: deque(engine.check_many(texts)), plain_bert(), mixed, options.rounds)


if __name__ == "__main__":
    main()
