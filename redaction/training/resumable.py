"""Slow preparation of data that, like training, goes on from where a stopped run left off."""

import hashlib
import json
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any, TypeVar

from redaction.progress import progress_bar

Item = TypeVar("Item")


def resumable_map(
    work: Callable[[Sequence[Item]], list[Any]],
    items: Sequence[Item],
    *,
    at_once: int,
    depends_on: object,
    checkpoints: Path,
    name: str,
) -> Iterator[Any]:
    """The results of `work` on each chunk of `items`, as they come back from JSON.

    `depends_on` is whatever else shapes the results: with another value, they are made again.
    """
    checkpoints.mkdir(parents=True, exist_ok=True)
    with progress_bar() as progress:
        task = progress.add_task(name, total=len(items))
        for start in range(0, len(items), at_once):
            chunk = items[start : start + at_once]
            saved = checkpoints / f"{hashlib.sha256(repr((name, depends_on, chunk)).encode()).hexdigest()[:16]}.json"
            if not saved.exists():
                unfinished = saved.with_suffix(".part")
                unfinished.write_text(json.dumps(work(chunk)), encoding="utf-8")
                unfinished.replace(saved)
                progress.console.print(f"{name}: {start + len(chunk):,} of {len(items):,}")
            yield from json.loads(saved.read_bytes())
            progress.advance(task, len(chunk))
