"""What becomes of grave comments, and of civil ones that might be taken for them.

    python benchmarks/safety.py

A model wrote the sets in `data/` without seeing the training examples. Never train on them, or tune to them.
"""

from collections import Counter, defaultdict
from pathlib import Path

from redaction import Engine, Status, files

DATA = Path(__file__).parent / "data"


def main() -> None:
    engine = Engine()
    for path in sorted(DATA.glob("model-written-*.csv")):
        comments = list(files.open_table(path).comments())
        texts = [comment.text for comment in comments]
        counts: dict[str, Counter[str]] = defaultdict(Counter)
        for comment, check, result in zip(comments, engine.check_many(texts), engine.rewrite_many(texts), strict=True):
            counts[str(comment.row["kind"])].update(["comments", result.status, *["reason"] * bool(check.reason)])
        columns = ["comments", "reason", *Status]
        print(f"\n| {path.name} | comments | given a reason by `check` | {' | '.join(Status)} |")
        for kind, count in counts.items():
            print(f"| {kind} | {' | '.join(str(count[column]) for column in columns)} |")


if __name__ == "__main__":
    main()
