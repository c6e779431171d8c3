"""Results on standard output, and progress on standard error."""

import json
import sys
from collections import Counter
from collections.abc import Iterator
from enum import StrEnum
from io import TextIOWrapper
from itertools import chain, islice

from rich.console import Console

from redaction.files import Comment
from redaction.progress import progress_bar
from webapp.cli.table import table_row, verdict
from webapp.cli.terminal import one_line
from webapp.core.answers import Answer


class OutputFormat(StrEnum):
    TABLE = "table"
    JSONL = "jsonl"


def report(answers: Iterator[tuple[Comment, Answer]], total: int | None, output: OutputFormat) -> None:
    """Print each answer as it comes, and then a count of them."""
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    messages = Console(stderr=True, highlight=False)
    # On one screen, results have to go through the bar's console to be printed above it.
    results = messages if sys.stdout.isatty() and sys.stderr.isatty() else Console(highlight=False)
    # The models load, with bars of their own, before the first answer comes.
    first = list(islice(answers, 1))
    verdicts: Counter[str] = Counter()
    with progress_bar(messages, transient=True, disable=not messages.is_terminal) as progress:
        task = progress.add_task("Comments", total=total)
        for number, (comment, answer) in enumerate(chain(first, answers), start=1):
            if comment.problem:
                messages.out(f"Comment {number:,} was not checked: {one_line(comment.problem)}.")
            if output is OutputFormat.JSONL:
                # Escaping all but ASCII keeps lone surrogates, and leaves a terminal nothing to act on.
                results.out(json.dumps(answer.to_dict()))
            else:
                results.print(table_row(number, answer))
            verdicts[verdict(answer)] += 1
            progress.advance(task)
    messages.out(_summary(verdicts))


def _summary(verdicts: Counter[str]) -> str:
    total = verdicts.total()
    counts = ", ".join(f"{count:,} {name}" for name, count in verdicts.most_common())
    return f"{total:,} {'comment' if total == 1 else 'comments'}: {counts}."
