"""What becomes of threats and attacks on groups, and of civil comments that might be taken for them.

    python benchmarks/safety.py

A model wrote both sets in `data/` without seeing the training examples. Never train on them, or tune to them.
"""

from collections import Counter
from pathlib import Path

from redaction import Engine, files

DATA = Path(__file__).parent / "data"


def main() -> None:
    engine = Engine()
    for path in sorted(DATA.glob("model-written-*.csv")):
        comments = list(files.open_table(path).comments())
        results = engine.rewrite_many(comment.text for comment in comments)
        counts = Counter((one.row["kind"], result.status) for one, result in zip(comments, results, strict=True))
        print(f"{path.name}, {len(comments)} comments")
        for (kind, status), count in sorted(counts.items()):
            print(f"  {kind}, {status}: {count}")


if __name__ == "__main__":
    main()
