"""Where a value falls along an axis, and which values the axis names."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

_MARGIN = 0.08
_MOST_TICKS = 7


@dataclass(frozen=True)
class Scale:
    low: float
    high: float
    is_log: bool
    """If so, `low` and `high` are logarithms."""

    @classmethod
    def around(cls, values: Sequence[float], *, is_log: bool) -> "Scale":
        low, high = (math.log10(end) if is_log else end for end in (min(values), max(values)))
        margin = max(_MARGIN * (high - low), 0.05 if is_log else 0.01 * max(abs(high), 1))
        return cls(low - margin, high + margin, is_log)

    def share(self, value: float) -> float:
        """0 at the start of the axis, and 1 at its end."""
        return ((math.log10(value) if self.is_log else value) - self.low) / (self.high - self.low)

    def ticks(self) -> list[float]:
        if not self.is_log:
            return _round_steps(self.low, self.high)
        if self.high - self.low < 1:
            return _round_steps(10**self.low, 10**self.high)
        powers = range(math.floor(self.low), math.ceil(self.high) + 1)
        leads = (1, 2, 5) if self.high - self.low < 2.5 else (1,)
        return [tick for power in powers for lead in leads if 0 <= self.share(tick := lead * 10.0**power) <= 1]


def _round_steps(low: float, high: float) -> list[float]:
    least = (high - low) / _MOST_TICKS
    unit = 10.0 ** math.floor(math.log10(least))
    step = next(unit * lead for lead in (1, 2, 5, 10) if unit * lead >= least)
    return [count * step for count in range(math.ceil(low / step), math.floor(high / step) + 1)]
