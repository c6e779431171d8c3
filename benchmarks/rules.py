"""The processor time that long block lists take, without the models: python benchmarks/rules.py"""

import random
import string
import time
from collections.abc import Callable
from functools import partial

from redaction import Rules
from redaction.detection.community.matching import Matcher
from redaction.detection.lexicon import shipped_lexicon
from redaction.text.shown import Shown

LENGTHS = (400, 4_000, 40_000)
chance = random.Random(1)


def letters(count: int) -> str:
    return "".join(chance.choices(string.ascii_lowercase, k=count))


LISTS = {
    "5,000 like *abc*def*": [f"*{letters(3)}*{letters(3)}*" for _ in range(5_000)],
    "2,000 like *a*a*a...": [f"{'*a' * 20}*{letters(4)}*" for _ in range(2_000)],
}
WORDS: dict[str, Callable[[], str]] = {
    "plain words": lambda: f"{letters(6)} ",
    "one long word": lambda: "a" * 7,
    "all masked": lambda: f"{letters(2)}*1{letters(2)} ",
}


def milliseconds(work: Callable[[], object]) -> str:
    start = time.process_time()
    work()
    return f"{(time.process_time() - start) * 1000:,.0f} ms"


def main() -> None:
    lexicon = shipped_lexicon()
    for name, patterns in LISTS.items():
        build = partial(Matcher, Rules(patterns), lexicon)
        print(f"{name}: compiled in {milliseconds(build)}")
        matcher = build()
        for kind, word in WORDS.items():
            texts = {length: "".join(word() for _ in range(length // 7)) for length in LENGTHS}
            times = (
                f"{size:,} characters {milliseconds(partial(matcher.find, Shown(one), []))}"
                for size, one in texts.items()
            )
            print(f"  {kind}: {', '.join(times)}")


if __name__ == "__main__":
    main()
