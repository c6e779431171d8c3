"""How long one offensive sentence takes, warm, and how much memory the engine needs.

Run: .venv/bin/python benchmarks/latency.py [FILE]
FILE is any comments file. Without one, the sentences below are used.
"""

import os
import platform
import resource
import statistics
import sys
import time
from collections.abc import Callable
from itertools import islice
from pathlib import Path

from redaction import Engine, Status
from redaction.files import cell_text, open_table

MOST_COMMENTS = 100
# Model-written, and in no training file.
SENTENCES = [
    "The damn ferry was cancelled for the third time this month.",
    "Whoever designed this form is an idiot, it rejects valid postcodes.",
    "I don't give a shit how long the queue is, I paid for priority.",
    "This firmware update is complete bullshit.",
    "They fucked up the invoice again and now I owe twice as much.",
    "Why the hell does the app need my location?",
    "That was the dumbest substitution I have ever seen.",
    "Stop being an asshole and let people finish their sentences.",
    "The sound mix was shit but the band played well.",
    "Holy shit, that goal in the last minute was incredible!",
    "Some moron has blocked the fire exit with a delivery van.",
    "I'm so pissed off that they moved the meeting without telling anyone.",
    "Read the fucking rules before you post here.",
    "Their customer service sucks and nobody ever calls back.",
    "What a shitty way to treat someone after ten years of work.",
]


def comments() -> list[str]:
    if len(sys.argv) < 2:
        return SENTENCES * 3
    table = open_table(Path(sys.argv[1]))
    return [cell_text(row[table.text_column or table.columns[0]]) for row in islice(table.rows(), MOST_COMMENTS)]


def milliseconds(action: Callable[[str], object], text: str) -> float:
    start = time.perf_counter()
    action(text)
    return 1000 * (time.perf_counter() - start)


def report(name: str, times: list[float]) -> None:
    slow = statistics.quantiles(times, n=20)[-1]
    print(f"{name}: median {statistics.median(times):.0f} ms, 95th percentile {slow:.0f} ms ({len(times)} runs)")


def main() -> None:
    engine = Engine()
    engine.prepare()
    texts = comments()
    print(f"{os.cpu_count()} cores, {platform.machine()}")

    start = time.perf_counter()
    results = list(engine.rewrite_many(dict.fromkeys(texts)))
    print(f"rewrite, batched: {len(results) / (time.perf_counter() - start):.1f} comments a second")
    # A clean or declined comment returns early, and would flatter the figure.
    rewritten = {result.text for result in results if result.status is Status.REWRITTEN}
    report("rewrite one sentence", [milliseconds(engine.rewrite, text) for text in texts if text in rewritten])
    report("check one sentence", [milliseconds(engine.check, text) for text in texts])
    unit = 1 if sys.platform == "darwin" else 1024
    print(f"peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 1e6:.0f} MB")


if __name__ == "__main__":
    main()
