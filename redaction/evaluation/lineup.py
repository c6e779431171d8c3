"""Checking which systems are to be compared, before any time is spent on them."""

from collections import Counter
from collections.abc import Sequence

from redaction.errors import ConfigError
from redaction.systems import check_system


def choose_baseline(to_run: Sequence[str], given: Sequence[str], baseline: str | None) -> str:
    """`given` names those whose outputs are at hand. With no `baseline`, it is the first system."""
    names = [*to_run, *given]
    if not names:
        raise ConfigError("There is nothing to evaluate. Choose a system, or give a file of outputs.")
    for name in to_run:
        check_system(name)
    for name, times in Counter(names).items():
        if times > 1:
            raise ConfigError(f"Two systems are called {name!r}. Leave one out, or give its outputs another name.")
    if baseline is not None and baseline not in names:
        raise ConfigError(f"The baseline {baseline!r} is not among the systems compared: {', '.join(names)}.")
    return baseline or names[0]
