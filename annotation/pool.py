"""The sources that a study can draw its sample from."""

import unicodedata
from collections.abc import Iterable, Sequence
from random import Random
from typing import NamedTuple


class PoolItem(NamedTuple):
    name: str
    source: str
    outputs: dict[str, str | None]
    """By system. None where it declined."""


def as_read(text: str) -> str:
    """Texts that a judge could not tell apart come out the same."""
    return " ".join(unicodedata.normalize("NFC", text).split())


def gather(answers: Iterable[tuple[str, str, str | None]]) -> list[PoolItem]:
    """Numbered items from (source, system, output). A repeated source is one item, with its first answers."""
    items: dict[str, PoolItem] = {}
    for source, system, output in answers:
        item = items.setdefault(as_read(source), PoolItem(str(len(items) + 1), source, {}))
        item.outputs.setdefault(system, output if output and output.strip() else None)
    return list(items.values())


def draw_sample(pool: Sequence[PoolItem], size: int, seed: int) -> list[PoolItem]:
    """In the pool's order. The same sources and seed give the same sample, however the table was sorted."""
    by_text = sorted(range(len(pool)), key=lambda index: (as_read(pool[index].source), pool[index].name))
    return [pool[index] for index in sorted(Random(seed).sample(by_text, min(size, len(pool))))]
